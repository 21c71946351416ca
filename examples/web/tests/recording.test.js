// Recordings: what the phone exported, its frequency and Q, and its fit against hooke-phone's.

import { strToU8, zipSync } from "fflate";
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { drop, enter, field, frames, near, openLab, pause, press } from "./harness.js";
import { reload, value, within } from "./harness.js";
import { native } from "./native.js";
import { readout } from "./systems.js";

const lab = await openLab();
const scratch = mkdtempSync(join(tmpdir(), "hooke-web-"));
after(() => {
  rmSync(scratch, { recursive: true });
  return lab.close();
});

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

/** The bounce of the fixtures, as rows of time, x, y and z. */
const bounce = Array.from({ length: 160 }, (_, i) => {
  const y = 9.81 + 2 * Math.exp(-0.005 * i) * Math.cos((Math.PI * i) / 8);
  return [i / 20, 0, y.toFixed(3), 0];
});
const header = ["Time (s)", ..."xyz"].map((name, i) => (i ? `Acceleration ${name} (m/s^2)` : name));
const table = (separator) => [header, ...bounce].map((row) => row.join(separator)).join("\n");

/** With only the parts that a reader needs, its strings in its cells, and an error in a spare column. */
function plainWorkbook() {
  const cell = (value) =>
    isNaN(value)
      ? `<x:c t="inlineStr"><x:is><x:t>${value}</x:t></x:is></x:c>`
      : `<x:c s="1"><x:v>${value}</x:v></x:c>`;
  const spare = '<x:c r="G9" t="e"><x:f>1/0</x:f><x:v>#DIV/0!</x:v></x:c>';
  const rows = [header, ...bounce].map(
    (row, i) => `<x:row>${row.map(cell).join("")}${i === 8 ? spare : ""}</x:row>`,
  );
  const parts = {
    "xl/workbook.xml": '<workbook><sheets><sheet name="Raw Data" r:id="a"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels":
      '<Relationships><Relationship Id="a" Target="./one.xml"/></Relationships>',
    "xl/one.xml": `<x:worksheet><x:sheetData>${rows.join("")}</x:sheetData></x:worksheet>`,
  };
  return zipSync(
    Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])),
  );
}

async function give(page, name, content) {
  await drop(page, [name, content]);
  await page.locator(".recorded").getByText(`${name}: `).waitFor();
}

async function picture(page, selector) {
  await frames(page, 3);
  return within(page, `${selector} canvas:visible`).evaluate((canvas) => canvas.toDataURL());
}

test("each kind of export shows its frequency and Q, and a bad one loses nothing", () =>
  lab.visit("?model=point&chart1=gyro", async (page) => {
    await pause(page);
    const zip = zipSync({
      "Schwingung ü/Raw Data.csv": strToU8(table(";").replaceAll(".", ",")),
      "Schwingung ü/meta/device.csv": strToU8("property;value"),
    });
    const exports = {
      "a.zip": zip,
      "b.xlsx": fixture("bounce.xlsx"),
      "plain.xlsx": plainWorkbook(),
      "c.xls": fixture("bounce.xls"),
      "<b>d.csv": table(","),
      "utf16.csv": Buffer.from(`\ufeff${table("\t").replaceAll("^2", "²")}`, "utf16le"),
      "western.csv": Buffer.from(table(";").replaceAll("^2", "²"), "latin1"),
    };
    for (const [name, content] of Object.entries(exports)) {
      await give(page, name, content);
      assert.equal(
        await page.locator(".recorded").textContent(),
        `${name}: 160 accelerometer readings.`,
      );
      near(await readout(page, "Frequency"), 1.25, 1e-3);
      near(await readout(page, "Q"), (Math.PI * 1.25) / 0.1, 0.5);
    }

    assert.equal(await page.locator(".motion [aria-pressed=true]").textContent(), "Accelerometer");
    const drawn = await picture(page, ".motion");
    await page.getByText("Times", { exact: true }).click();
    await enter(page, "fit_zero", "0.5 s");
    assert.equal(await value(page, "fit_zero"), 0.5);
    assert.notEqual(await picture(page, ".motion"), drawn);
    await enter(page, "fit_zero", "");

    // Its directory states a size that is too large.
    const bomb = zipSync({ "Raw Data.csv": randomBytes(200_000) });
    Buffer.from(bomb.buffer).writeUInt32LE(1.1e8, Buffer.from(bomb).lastIndexOf("PK\x01\x02") + 24);
    for (const [name, content, said] of [
      ["notes.csv", "no numbers here", "there are no rows of numbers"],
      ["cut.zip", zip.subarray(0, 300), "the zip is damaged"],
      ["large.zip", bomb, "unzipped, it is over the limit of 100 MB"],
    ]) {
      await drop(page, [name, content]);
      await page.getByText(`${name}: ${said}`).waitFor();
    }
    assert.equal(await picture(page, ".motion"), drawn);

    const untimed = [header, ...bounce].map((row) => row.slice(1).join(",")).join("\n");
    await drop(page, ["untimed.csv", untimed]);
    await page.getByText(/untimed.csv: .*“Time column”.*“Sample rate”/).waitFor();
    await enter(page, "fit_sample_rate", "40");
    await page.locator(".recorded").getByText("untimed.csv").waitFor();
    near(await readout(page, "Frequency"), 2.5, 2e-3);

    await press(page, "Remove");
    assert.notEqual(await picture(page, ".motion"), drawn);
  }));

test("a fit agrees with hooke-phone's, can be cancelled and applied, and outlasts a reload", () =>
  lab.visit("?model=point", async (page) => {
    await pause(page);
    const rig = ["--spring-k=14", "--phone-mass=200g", "--damping=linear", "--c-radial=0.02"];
    const clean = native("simulate", ...rig, "--duration=5", "--rate=40", "--format=phyphox");
    const noise = (row, column) => 0.02 * Math.sin(1e4 * Math.sin(row + column / 7));
    const noisy = clean
      .trim()
      .split("\n")
      .map((line, row) =>
        row
          ? line
              .split(",")
              .map((cell, i) => +cell + (i && noise(row, i)))
              .join(",")
          : line,
      );
    const path = join(scratch, "run.csv");
    writeFileSync(path, noisy.join("\n"));
    await within(page, "[type=file]").setInputFiles(path);

    await press(page, "Fit");
    await page.getByText("First enter the mass").waitFor();
    await enter(page, "fit_phone_mass", "200");
    const bare = await picture(page, ".preview");
    const started = page.waitForEvent("worker");
    await press(page, "Fit");
    const worker = await started;
    await Promise.all([worker.waitForEvent("close"), press(page, "Cancel")]);
    assert.equal(await page.locator("progress:visible, .fitted *").count(), 0);

    await press(page, "Fit");
    await page.locator(".recording progress[value]:visible").waitFor();
    const { parameters, derived } = JSON.parse(native("fit", path, "--phone-mass=200g", "--json"));
    await page.locator(".fitted dl").first().waitFor({ timeout: 240_000 });
    const compared = {
      "Spring constant": [parameters.spring_k, 1],
      "k over moving mass": [derived.stiffness_per_mass, 1],
      "Linear, along": [parameters.c_radial, 1e3],
    };
    for (const [name, [theirs, scale]] of Object.entries(compared)) {
      const text = await page.locator(`.fitted [data-name="${name}"]`).textContent();
      const [ours, sigma] = text.split("±").map((part) => parseFloat(part) / scale);
      near(ours, theirs.value, theirs.sigma);
      near(sigma, theirs.sigma, 0.2 * theirs.sigma);
    }
    const stiffness = await readout(page, "Spring constant");
    near(stiffness, 14, 3 * parameters.spring_k.sigma);
    assert.notEqual(await picture(page, ".preview"), bare);

    await reload(page);
    await press(page, "Apply to the rig");
    near(await value(page, "spring_k"), stiffness, 0.01);
    assert.equal(await value(page, "phone_mass"), 200);
    assert.equal(await field(page, "damping").inputValue(), "both");
    await enter(page, "fit_phone_mass", "210");
    await page.getByText("This fit was made with other values").waitFor();
  }));

test("a fit leaves the phone its size, unless the data determine that", () =>
  lab.visit("?model=point", async (page) => {
    await pause(page);
    // As in a full bag, the load turns as a cube would.
    const bag = ["length", "width", "thickness"].map((size) => `--phone-${size}=10cm`);
    const run = ["--model=rigid", "--start=mixed", "--duration=3", "--rate=25", "--format=phyphox"];
    const rows = native("simulate", ...bag, ...run)
      .trim()
      .split("\n");
    const noisy = (cell, i) => (isNaN(cell) || !i ? cell : +cell + 0.02 * Math.sin(1e7 * cell));
    await give(page, "bag.csv", rows.map((row) => row.split(",").map(noisy).join()).join("\n"));
    await enter(page, "fit_phone_mass", "177");
    await page.getByText("What else is known").click();
    await field(page, "fit_model").selectOption("rigid");
    await press(page, "Fit");
    await press(page, "Apply to the rig");
    assert.equal(await value(page, "phone_thickness"), 7.95);
    near(await value(page, "spring_k"), await readout(page, "Spring constant"), 0.051);
  }));
