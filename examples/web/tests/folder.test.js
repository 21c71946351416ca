// A user's own work is kept by name, whatever other browser tabs, examples and links do.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { another, drop, enter, field, openLab, pause, press, reload } from "./harness.js";
import { near, root, turnTo, value, within } from "./harness.js";
import { readout } from "./systems.js";

const lab = await openLab();
after(() => lab.close());

const mobile = (title) => `title = "${title}"\n[piece.ball]\nobject = "cue_ball"\ncord = "twine"\n`;
const titled = (page, title) => page.locator("[data-name=Title]").getByText(title).waitFor();

async function write(page, title) {
  await press(page, "File");
  await within(page, "textarea").fill(mobile(title));
  await titled(page, title);
}

/** Opens each piece in turn, and gives what `read` finds in it, by its name. */
async function pieces(page, read) {
  const found = {};
  const fields = page.locator(".piece input");
  await press(page, "My work");
  const names = await fields.evaluateAll((all) => all.map((one) => one.value));
  await press(page, "Close");
  for (const [i, name] of names.entries()) {
    await press(page, "My work");
    await page
      .getByRole("button", { name: "Open", exact: true })
      .and(page.locator(".piece *"))
      .nth(i)
      .click();
    found[name] = await read();
  }
  return found;
}

const titles = (page) => pieces(page, () => page.locator("[data-name=Title]").textContent());

test("a file outlasts another browser tab, an example and a link, and can be renamed", () =>
  lab.visit("#mobile", async (page) => {
    await pause(page);
    await write(page, "First");
    const second = await another(page, `${lab.url}#mobile`);
    await write(second, "Second");
    await second.close();
    await reload(page);
    await titled(page, "First");

    await press(page, "Drawer");
    await page.getByText("It is kept in My work").waitFor();
    await page.goto(
      `${lab.url}#mobile?file=cascade+2.toml&text=${encodeURIComponent(mobile("Sent"))}`,
    );
    await titled(page, "Sent");

    const later = await another(page, `${lab.url}#mobile`);
    await page.close();
    assert.deepEqual(await titles(later), {
      "cascade 2.toml": "Second",
      "cascade 3.toml": "First",
      "cascade 4.toml": "Sent",
    });

    await press(later, "My work");
    const named = (name) => later.locator(`input[value="${name}"]`);
    for (const name of ["cascade 4.toml", "cascade 3.toml"]) {
      await named(name).fill("<b>mine.toml");
      await named(name).press("Enter");
    }
    const row = later.locator(".piece", { has: named("cascade 2.toml") });
    await row.getByRole("button", { name: "Delete" }).click();
    await press(later, "Bring it back");
    await press(later, "Close");
    assert.deepEqual(await titles(later), {
      "<b>mine.toml": "Sent",
      "<b>mine 2.toml": "First",
      "cascade 2.toml": "Second",
    });
  }));

const bounce = (frequency, timed = true) =>
  [
    ["Time (s)", ..."xyz"].map((name, i) => (i ? `Acceleration ${name} (m/s^2)` : name)),
    ...Array.from({ length: 160 }, (_, i) => {
      const y = 9.81 + 2 * Math.exp(-0.005 * i) * Math.cos((Math.PI * frequency * i) / 10);
      return [i / 20, 0, y.toFixed(3), 0];
    }),
  ]
    .map((row) => row.slice(timed ? 0 : 1).join(","))
    .join("\n");

const shows = (page, name) => page.locator(".recorded").getByText(name).waitFor();

test("what the first version stored opens whole", () =>
  lab.visit("#pendulum", async (page) => {
    const path = `${root}/tests/compatibility/additions/lab-storage.json`;
    await pause(page);
    await page.evaluate(
      async ([stored, text]) => {
        for (const shelf of ["localStorage", "sessionStorage"]) {
          window[shelf].clear();
          for (const [key, one] of Object.entries(stored[shelf]))
            window[shelf].setItem(key, JSON.stringify(one));
        }
        stored.indexedDB["hooke.1.recording"].files[0].bytes = new TextEncoder().encode(text);
        const opening = indexedDB.open("keyval-store");
        opening.onupgradeneeded = () => opening.result.createObjectStore("keyval");
        await new Promise((resolve) => (opening.onsuccess = resolve));
        const writing = opening.result.transaction("keyval", "readwrite");
        for (const [key, one] of Object.entries(stored.indexedDB))
          writing.objectStore("keyval").put(one, key);
        await new Promise((resolve) => (writing.oncomplete = resolve));
      },
      [JSON.parse(readFileSync(path, "utf8")), bounce(1.25, false)],
    );
    await page.goto(lab.url);
    await turnTo(page, "Phone");
    assert.deepEqual([await value(page, "phone_mass"), await value(page, "spring_k")], [222, 21]);
    assert.equal(await field(page, "spring_k").isEnabled(), true);
    assert.equal(await value(page, "turns"), 30);
    await shows(page, "old.csv");
    near(await readout(page, "Frequency"), 1.25, 1e-3);
    assert.equal(await value(page, "fit_phone_mass"), 200);

    await turnTo(page, "mobile");
    await titled(page, "Mine");
    assert.equal(await within(page, "textarea").inputValue(), "title = ");
    assert.equal(await value(page, "draught"), 0.3);

    await turnTo(page, "chain");
    assert.equal(await value(page, "masses"), 4);
    await press(page, "Undo");
    assert.equal(await value(page, "masses"), 2);
    await reload(page);
    const masses = await pieces(page, () => value(page, "masses"));
    assert.deepEqual(Object.values(masses).sort(), [4, 7]);
  }));

test("each browser tab keeps its own recording, with its own notes and options", () =>
  lab.visit("?model=point", async (page) => {
    await pause(page);
    await drop(page, ["a.csv", bounce(1.25, false)]);
    await enter(page, "fit_sample_rate", "20");
    await shows(page, "a.csv");
    await enter(page, "fit_phone_mass", "111");

    const second = await another(page, lab.url);
    await shows(second, "a.csv");
    await drop(second, ["b.csv", bounce(2)]);
    await shows(second, "b.csv");
    await enter(second, "fit_phone_mass", "222");

    await page.getByText("Times", { exact: true }).click();
    await enter(page, "fit_from", "500");
    await page
      .locator(".recording .message")
      .getByText(/a\.csv: .*From/)
      .waitFor();
    for (const [tab, name, mass] of [
      [second, "b.csv", 222],
      [page, "a.csv", 111],
    ]) {
      await reload(tab);
      await shows(tab, name);
      assert.equal(await value(tab, "fit_phone_mass"), mass);
    }
    assert.equal(await field(page, "fit_from").inputValue(), "");

    await drop(page, ["torn.zip", "PK\x03\x04 and no more"]);
    await page.getByText("torn.zip: ").waitFor();
    await page.getByText("How to read a.csv").waitFor();
    assert.equal(await value(page, "fit_sample_rate"), 20);
    await drop(page, ["c.csv", bounce(2, false)]);
    await page.getByText(/c\.csv: .*“Sample rate”/).waitFor();
    await page.getByText("How to read c.csv").waitFor();
    await press(page, "Go back to a.csv");
    assert.equal(await value(page, "fit_sample_rate"), 20);
  }));

test("a reload that overtakes the address keeps the last change", () =>
  lab.visit("#chain?version=1&masses=3", async (page) => {
    await pause(page);
    await page.waitForFunction(() => history.state?.line);
    // The browser drops this change of the address, and the entry's state with it.
    await page.evaluate(() => {
      const replace = history.replaceState.bind(history);
      history.replaceState = () => replace(null, "");
    });
    await enter(page, "masses", "5");
    await page.waitForFunction(() => history.state === null);
    await reload(page);
    assert.equal(await value(page, "masses"), 5);
  }));
