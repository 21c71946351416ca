// Work is never lost: reloads, the history, links, undoing, and downloads that fail.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { desktop, enter, field, openLab, pause, press, ready, reload } from "./harness.js";
import { root, turnTo, value, within } from "./harness.js";

const lab = await openLab();
after(() => lab.close());

async function follow(page, move) {
  await move;
  await ready(page);
  await pause(page);
}

test("every tab's work outlasts a reload, Back and Forward, and is in the address", () =>
  lab.visit("?model=point&utm_source=mail&fbclid=x", async (page) => {
    const edits = [
      ["Phone", "phone_mass", 222],
      ["chain", "k", 33],
      ["pendulum", "length", 2.5],
      ["joint", "stiffness", 77],
      ["mobile", "draught", 0.33],
      ["Assembly", "count", 3],
    ];
    assert.equal(
      await within(page, "[value=point]:is(button)").getAttribute("aria-pressed"),
      "true",
    );
    assert.equal(await page.locator(".notice:visible, .warning:visible").count(), 0);
    for (const [name, key, number] of edits) {
      await turnTo(page, name);
      await enter(page, key, `${number}`);
      await page.waitForURL(RegExp(`${key}=(0\\.)?${number}`));
    }
    await reload(page);
    for (const [name, key, number] of edits.toReversed()) {
      assert.equal(await value(page, key), number, name);
      if (name !== "Phone") await follow(page, page.goBack());
    }

    // The entry ahead was made before this edit, and must not bring back what it held.
    await turnTo(page, "chain");
    await turnTo(page, "Phone");
    await follow(page, page.goBack());
    await follow(page, page.goBack());
    await enter(page, "phone_mass", "150");
    await follow(page, page.goForward());
    await follow(page, page.goForward());
    assert.equal(await value(page, "phone_mass"), 150);

    await turnTo(page, "joint");
    await press(page, "Hinge");
    await enter(page, "stiffness", "55");
    await press(page, "Slide");
    assert.equal(await value(page, "stiffness"), 77);
    await press(page, "Hinge");
    assert.equal(await value(page, "stiffness"), 55);
  }));

test("presets, links and a fresh start can be undone, and a bad link changes nothing", () =>
  lab.visit("#chain", async (page) => {
    await pause(page);
    await enter(page, "k", "33");
    await press(page, "A wave");
    await press(page, "Undo");
    assert.deepEqual([await value(page, "k"), await value(page, "masses")], [33, 3]);
    await press(page, "Redo");
    assert.equal(await value(page, "masses"), 40);

    await page.goto(`${lab.url}#chain?masses=7&utm_medium=post`);
    await page.getByText("The link has replaced your work.").waitFor();
    assert.equal(await value(page, "masses"), 7);
    await press(page, "Undo that");
    assert.equal(await value(page, "masses"), 40);

    for (const bad of ["masses=-1", "version=2&masses=2"]) {
      await page.goto(`${lab.url}#chain?${bad}`);
      await page
        .getByText(RegExp(`The link cannot be opened: .*${bad.split("=")[0]} is`))
        .waitFor();
      assert.equal(await value(page, "masses"), 40);
    }

    await press(page, "Start afresh");
    assert.equal(await value(page, "masses"), 3);
    await reload(page);
    await press(page, "Undo");
    assert.equal(await value(page, "masses"), 40);
  }));

test("the addresses of the first version open whole", () => {
  const text = readFileSync(`${root}/tests/compatibility/lab-addresses.txt`, "utf8");
  const addresses = text.trim().split("\n");
  const held = [
    { masses: "4", k: "30", damping: "0.5", mode: "2" },
    { mode: "foucault", length: "2.5", angle: "20", azimuth: "45" },
    { stiffness: "70", yield_displacement: "20", permanent_set: "28.648" },
    { draught: "0.3" },
    { count: "3" },
  ];
  return lab.visit(addresses[0], async (page) => {
    for (const [i, address] of addresses.entries()) {
      await follow(page, page.goto(lab.url + address));
      for (const [key, text] of Object.entries(held[i]))
        assert.equal(await field(page, key).inputValue(), text);
    }
    assert.match(await within(page, ".modes [aria-pressed=true]").textContent(), /^Mode 2/);
    assert.equal(await page.locator("#mobile [data-name=Title]").textContent(), "Mine");
    assert.equal(await page.locator("#mobile textarea").inputValue(), "version = ");
    await turnTo(page, "joint");
    await press(page, "Slide");
    assert.equal(await value(page, "inertia"), 3);
  });
});

test("a tab whose download failed tries again, and the other tabs keep their work", () =>
  lab.visit(
    "#chain",
    async (page) => {
      await pause(page);
      await enter(page, "k", "33");
      await page.route(/\.js$/, (route) => route.abort());
      await page.getByRole("tab", { name: "pendulum" }).click();
      await page.getByText("This tab cannot start").waitFor();
      await page.unroute(/\.js$/);
      await turnTo(page, "chain");
      await turnTo(page, "pendulum");
      assert.equal(await value(page, "angle"), 50);
      await turnTo(page, "chain");
      assert.equal(await value(page, "k"), 33);
    },
    desktop,
    /Failed to (load resource|fetch dynamically)/,
  ));
