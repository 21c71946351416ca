// The mobile's tab: its examples, its file, its sheet, and pushes.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { enter, field, handset, openLab, press, reach, time } from "./harness.js";
import { drag, pauseAtStart, readout, refusal, runTo } from "./systems.js";

const lab = await openLab();
after(() => lab.close());

const markup = "<img src=x onerror=alert(1)>";
const oneBall = `version = 1
title = "${markup}"

[room]
air = "vacuum"

[piece.ball]
object = "cue_ball"
cord = "twine"
cord_length = "10 cm"
`;

const sheet = (page) => page.locator(".sheet").textContent();
const write = (page, text) => page.getByRole("textbox", { name: "The mobile’s file" }).fill(text);

async function hangOneBall(page) {
  await press(page, "File");
  await write(page, oneBall);
  await page.locator("[data-name=Title]").getByText(markup).waitFor();
}

test("an example moves in the air, and has a sheet with the run's worst loads", () =>
  lab.visit("#mobile", async (page) => {
    await press(page, "Drawer");
    assert.equal(await field(page, "draught").inputValue(), "0.15");
    await runTo(page, 2);
    assert.ok((await readout(page, "Tip speed")) > 0.01);
    await press(page, "Builder’s sheet");
    assert.match(await sheet(page), /^The kitchen drawer[^]*5 arms and 6 pieces[^]*Arms to cut/);
    await press(page, "Add the worst loads so far");
    assert.match(await sheet(page), /at worst [\d.]+ N in a run of/);

    await enter(page, "draught", "-1");
    assert.match(await refusal(page, "draught"), /draught is -1/);
    await field(page, "air").selectOption("still");
    assert.equal(await readout(page, "Air speed"), 0);
  }));

test("a file's text stays text, its mistakes have a line, and a key pushes its piece", () =>
  lab.visit("#mobile", async (page) => {
    await hangOneBall(page);
    assert.ok((await sheet(page)).startsWith(markup));
    assert.equal(await page.locator("#mobile img").count(), 0);

    await reach(page, 0.6);
    await write(page, oneBall.replace("cue_ball", "cue_bal"));
    await page.getByText(/line 8: .*did you mean cue_ball/).waitFor();
    assert.equal(await page.locator(".gutter mark").textContent(), "8");
    assert.equal(await readout(page, "Ceiling"), 1.667);

    const before = await time(page);
    assert.ok(before >= 0.6);
    await page.getByRole("button", { name: "Left" }).press("Enter");
    await reach(page, before + 0.5);
    const microjoules = (1e6 * 0.17 * 0.25 ** 2) / 2;
    assert.ok(Math.abs((await readout(page, "Energy")) / microjoules - 1) < 0.01);
  }));

test("a finger pushes a piece", () =>
  lab.visit(
    "#mobile",
    async (page) => {
      await hangOneBall(page);
      await pauseAtStart(page);
      assert.equal(await readout(page, "Energy"), 0);
      await drag(page, [0.5, 0.76], [0.65, 0.76], { touch: true });
      assert.ok((await readout(page, "Energy")) > 1000);
    },
    handset,
  ));
