// The mobile's tab: its examples, its file, its sheet, and pushes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { drop, enter, field, frames, handset, openLab, pause, press, reach } from "./harness.js";
import { refusal, reload, time, value, within } from "./harness.js";
import { drag, pauseAtStart, readout, runTo } from "./systems.js";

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

const sheet = (page) => page.locator(".sheet").first().textContent();
const editor = (page) => page.locator("#mobile textarea");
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
    const caveat = page.getByText("This sheet is out of date");
    await frames(page, 2);
    assert.equal(await caveat.count(), 0);
    await runTo(page, (await time(page)) + 0.1);
    await caveat.waitFor();

    await page.emulateMedia({ media: "print" });
    const clipped = await within(page, ".sheet:visible").evaluate((element) => {
      const parts = [];
      for (let part = element; part; part = part.parentElement) parts.push(part);
      return parts.some((part) => part.scrollHeight > part.offsetHeight + 1);
    });
    assert.equal(clipped, false);
    assert.equal(await within(page, ".stage").isVisible(), false);
    await page.emulateMedia({ media: "screen" });

    await press(page, "Catalogue");
    assert.match(await within(page, ".sheet:visible").textContent(), /cue_ball[^]*twine/);

    await enter(page, "draught", "-1");
    assert.match(await refusal(page, "draught"), /Draught is -1/);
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
    assert.equal(await page.getByText("This sheet is out of date").count(), 1);

    const before = await time(page);
    assert.ok(before >= 0.6);
    await page.getByRole("button", { name: "Left" }).press("Enter");
    await reach(page, before + 0.5);
    const microjoules = (1e6 * 0.17 * 0.25 ** 2) / 2;
    assert.ok(Math.abs((await readout(page, "Energy")) / microjoules - 1) < 0.01);
  }));

test("a file is opened and saved, and neither a keystroke nor an example loses work", () =>
  lab.visit("#mobile", async (page) => {
    await pause(page);
    const mine = oneBall.replace(markup, "Bücher").replace('"vacuum"', '"room"\ndraught = 0.2');
    await drop(page, [
      "mine.toml",
      Buffer.from(`\ufeff${mine.replaceAll("\n", "\r\n")}`, "utf16le"),
    ]);
    await page.locator("[data-name=Title]").getByText("Bücher").waitFor();
    const [saved] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Save the file"),
    ]);
    assert.equal(saved.suggestedFilename(), "mine.toml");
    assert.equal(readFileSync(await saved.path(), "utf8"), mine);

    const retitle = async (text, title) => {
      await write(page, text.replace("Bücher", title));
      await page.locator("[data-name=Title]").getByText(title).waitFor();
    };
    await enter(page, "draught", "0.4");
    await retitle(mine, "Second");
    assert.equal(await value(page, "draught"), 0.4);
    assert.match(await sheet(page), /Draught {2}0.4 m\/s/);
    for (const room of ["[room]\ndraught = 0.2\nseed = 7", "room = { seed = 7, draught = 0.2 }"]) {
      await retitle(mine.replace(/\[room][^[]*/, `${room}\n`), `Room ${room.length}`);
      const [again] = await Promise.all([
        page.waitForEvent("download"),
        press(page, "Save the file"),
      ]);
      const file = readFileSync(await again.path(), "utf8");
      assert.match(file, /\[room]\n[^[]*draught = 0.4\n/);
      assert.match(file, /seed = 7/);
      assert.doesNotMatch(file, /draught = 0.2/);
      await enter(page, "draught", "0.4");
    }
    await retitle(mine.replace("0.2", "0.3"), "Third");
    assert.equal(await value(page, "draught"), 0.3);

    const broken = mine.replace("cue_ball", "zzzzzzzzzz");
    await write(page, broken);
    await reload(page);
    assert.equal(await editor(page).inputValue(), broken);
    assert.match(await within(page, ".editor .message").textContent(), /the Catalogue page lists/);
    assert.equal(await page.locator("[data-name=Title]").textContent(), "Third");

    await press(page, "Drawer");
    await press(page, "Undo that");
    assert.equal(await editor(page).inputValue(), broken);

    await drop(page, ["huge.toml", "#".repeat(200_001)]);
    await page.getByText("huge.toml is over the limit of 0.2 MB").waitFor();
    assert.equal(await editor(page).inputValue(), broken);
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
