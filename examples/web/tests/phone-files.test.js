// The phone's links, CSV files and recordings, against the native hooke-phone.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { enter, field, frames, openLab, press, reach, root, time } from "./harness.js";

const program = process.env.HOOKE_PHONE ?? join(root, "build/release/bin/hooke-phone");
assert.ok(existsSync(program), `No ${program}: run cmake/run demo, or set HOOKE_PHONE.`);
const native = (...words) =>
  execFileSync(program, words, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });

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

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], fileName));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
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

test("a dropped recording is drawn over the sensor, and a bad one is refused", () =>
  lab.visit("?chart1=gyro", async (page) => {
    await press(page, "Pause");
    await press(page, "Reset");
    const picture = async () => {
      await frames(page, 3);
      return page.locator(".motion canvas:visible").evaluate((canvas) => canvas.toDataURL());
    };
    await drop(page, "<b>run.csv", native("simulate", "--duration", "5", "--format", "phyphox"));
    await page.getByText("<b>run.csv: 301 accelerometer readings").waitFor();
    assert.equal(await page.locator(".motion [aria-pressed=true]").textContent(), "Accelerometer");
    const drawn = await picture();
    await enter(page, "zero", "2");
    assert.notEqual(await picture(), drawn);

    await drop(page, "notes.csv", "no numbers here");
    await page.getByText("this is not sensor data").waitFor();
    await enter(page, "zero", "0");
    assert.equal(await picture(), drawn);
    await press(page, "Remove");
    assert.notEqual(await picture(), drawn);
  }));
