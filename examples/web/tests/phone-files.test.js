// The phone's links and CSV files, against the native hooke-phone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { enter, field, openLab, pause, press, reach, root, time } from "./harness.js";
import { native } from "./native.js";
import { readout } from "./systems.js";

const lab = await openLab();
after(() => lab.close());

async function copyLink(page) {
  await press(page, "Copy link");
  return new URL(await field(page, "link").inputValue());
}

function readCsv(text) {
  const [model, , header, ...lines] = text.trim().split("\n");
  return { model, header, rows: lines.map((line) => line.split(",").map(Number)) };
}

test("a link round-trips through the page and through hooke-phone", async () => {
  const link = await lab.visit("", async (page) => {
    await press(page, "Pause");
    await enter(page, "cord_length", "7.5");
    await press(page, "Sideways");
    await press(page, "Gyroscope");
    return copyLink(page);
  });
  assert.equal(link.searchParams.get("cord_length"), "0.075");
  assert.equal(link.searchParams.get("chart1"), "gyro");
  const [, params] = native("simulate", "--link", link.href, "--duration", "0").split("\n");
  const understood = Object.entries(JSON.parse(params.replace("# params=", "")));
  const given = [...link.searchParams].map(([key, text]) => [key, isNaN(text) ? text : +text]);
  assert.deepEqual(Object.fromEntries(understood), { ...Object.fromEntries(given), duration: 0 });
  await lab.visit(link.search, async (page) => {
    await press(page, "Pause");
    assert.equal(await field(page, "dx").inputValue(), "8");
    assert.equal(await page.locator(".motion [aria-pressed=true]").textContent(), "Gyroscope");
    assert.equal((await copyLink(page)).href, link.href);
    await enter(page, "link", "https://example.org/sim?springL0=0.25&x0=0.02");
    assert.equal(await field(page, "spring_length").inputValue(), "25");
    for (const empty of ["", "https://example.org/lab/?utm_source=mail"]) {
      await enter(page, "link", empty);
      await page.getByText("Paste a link that holds").waitFor();
      assert.equal(await field(page, "spring_length").inputValue(), "25");
    }

    const released = readFileSync(`${root}/tests/compatibility/link.txt`, "utf8").trim();
    await enter(page, "link", `https://example.org/?${released}&fbclid=a&from=class#top`);
    await page.getByText("there is no key 'from'").waitFor();
    const opened = (await copyLink(page)).searchParams;
    for (const [key, text] of new URLSearchParams(released))
      assert.ok(opened.get(key) === text || +opened.get(key) === +text, key);
  });
});

test("markup in a link stays text, and the default run goes on", () =>
  lab.visit(`?model=${encodeURIComponent("<img src=x id=injected>")}`, async (page) => {
    assert.ok(await page.getByText("model is '<img src=x id=injected>', but must").isVisible());
    assert.equal(await page.locator("#injected").count(), 0);
    await reach(page, 0.1);
  }));

test("the exported CSV agrees with hooke-phone to 1e-6 m", () =>
  lab.visit("", async (page) => {
    await page.locator("#phone").getByLabel("Speed").selectOption("5");
    for (const model of ["Elastic spring", "Rigid body", "Point mass"]) {
      await press(page, model);
      await reach(page, 5);
      await press(page, "Pause");
      const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Export CSV")]);
      const ours = readCsv(readFileSync(await file.path(), "utf8"));
      const { href } = await copyLink(page);
      const theirs = readCsv(native("simulate", "--link", href, "--duration", "5"));
      assert.deepEqual([ours.model, ours.header], [theirs.model, theirs.header]);
      assert.ok(Math.abs(ours.rows.at(-1)[0] - (await time(page))) < 0.006);
      assert.equal(theirs.rows.length, 301);
      const misses = theirs.rows.flatMap((row, i) =>
        row.slice(0, 5).map((number, column) => Math.abs(number - ours.rows[i][column])),
      );
      assert.ok(Math.max(...misses) < 1e-6, `${model} is off by ${Math.max(...misses)} m`);
      await press(page, "Play");
    }
  }));

test("a shaken hook does the work that it does in hooke-phone", () =>
  lab.visit("?model=light&stretch=0", async (page) => {
    await page.getByText("Shake the hook").click();
    assert.equal(await field(page, "drive_frequency").isDisabled(), true);
    await enter(page, "drive_amplitude", "2");
    await enter(page, "drive_frequency", "1,4");
    await reach(page, 1);
    await pause(page);
    const duration = `${Math.round(60 * (await time(page))) / 60}`;
    const flags = [
      "--model=light",
      "--stretch=0",
      "--drive-amplitude=2mm",
      "--drive-frequency=1.4",
    ];
    const { supplied } = JSON.parse(native("simulate", ...flags, "--duration", duration, "--json"));
    assert.equal(await readout(page, "Hook’s work"), +(1e3 * supplied).toPrecision(3));
  }));
