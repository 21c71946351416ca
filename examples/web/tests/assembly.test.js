// The assembly's tab: its examples, its file, its stresses and its modes.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { frames, near, openLab, pause, press, reach, shareOfView, within } from "./harness.js";
import { readout } from "./systems.js";

const lab = await openLab();
after(() => lab.close());

const speed = async (page) => Number(await within(page, "[aria-label=Speed]").inputValue());

/** A coil between two anchors, pressed by `travel` mm. Its rate is 20 N/mm. */
const pressed = (travel) => `version = 1
gravity = 0
[anchor.seat]
[anchor.cap]
position = [0, 0, "${30 - travel} mm"]
[coil."<i>main"]
from = "seat"
to = "cap"
wire_diameter = "4 mm"
coil_diameter = "32 mm"
turns = 4
free_length = "30 mm"
shear_modulus = "81.92 GPa"
model = "averaged"
`;

const slider = `version = 1
gravity = 0
[anchor.wall]
[body.block]
mass = 2
position = [1, 0, 0]
mount = "slider"
axis = [1, 0, 0]
offset = [0.1, 0, 0]
[spring.line]
from = "wall"
to = "block"
stiffness = 2e6
`;

async function write(page, text) {
  await press(page, "File");
  await page.getByRole("textbox", { name: "The assembly’s file" }).fill(text);
}

test("every example plays, the fast ones in slow motion", () =>
  lab.visit("#assembly", async (page) => {
    const speeds = {
      Wilberforce: 1,
      "Coupled pendulums": 1,
      Phone: 1,
      Plate: 0.1,
      Slinky: 0.05,
      "Valve spring": 0.002,
      "Valve train": 0.002,
      Lamp: 0.05,
    };
    assert.ok(await page.locator("nav").evaluate((nav) => nav.scrollWidth <= nav.clientWidth));
    assert.equal(await within(page, ".examples button").count(), Object.keys(speeds).length);
    for (const [name, wanted] of Object.entries(speeds)) {
      await press(page, name);
      assert.equal(await speed(page), wanted, name);
      await reach(page, 0.1 * wanted);
      assert.ok((await readout(page, "Stress")) > 0, name);
    }
    assert.equal(await within(page, ".message:visible").count(), 0);
  }));

test("a file's coil is coloured by its stress, and its modes play at their frequencies", () =>
  lab.visit("#assembly", async (page) => {
    await pause(page);
    await write(page, pressed(5));
    await within(page, ".modes").getByText("<i>main").first().waitFor();
    // 8 F D / π d³, with Wahl's factor for an index of 8
    const stress = ((8 * 100 * 32) / (Math.PI * 4 ** 3)) * (31 / 28 + 0.615 / 8);
    near(await readout(page, "Stress"), stress, 0.02 * stress);
    near(await readout(page, "Top of the scale"), stress, 0.02 * stress);

    /** The share of the view that has the scale's hottest colour. */
    const hot = () => shareOfView(page, ([red, , blue]) => red > blue + 80);
    assert.ok((await hot()) > 0.02);
    // The real wire also pushes aside, which adds to its stress.
    await write(page, pressed(5).replace("<i>main", "real").replace('model = "averaged"', ""));
    await within(page, ".modes").getByText("real").first().waitFor();
    await frames(page, 2);
    near((await readout(page, "Stress")) / stress, 1.1, 0.07);
    await write(page, pressed(0).replace("<i>main", "slack"));
    await within(page, ".modes").getByText("slack").first().waitFor();
    assert.equal(await hot(), 0);

    await write(page, pressed(5).replace("turns = 4", "turns = -4"));
    await page.getByText(/line 11: .*turns is -4/).waitFor();
    await write(page, `${pressed(5)}segments = 4000`);
    await page.getByText("but the page takes 200 at most").waitFor();

    await write(page, slider);
    await page.getByRole("button", { name: "Mode 1 159.2 Hz block 100%" }).click();
    assert.equal(await speed(page), 0.005);
    await pause(page);
    await press(page, "Reset");
    await press(page, "Play");
    for (const until of [0.001, 0.0025]) {
      const before = await readout(page, "Energy");
      await reach(page, until);
      assert.ok(before > 0);
      assert.equal(await readout(page, "Energy"), before);
    }
    assert.equal(await page.getByRole("button", { name: /^Damped/ }).count(), 0);

    // With a damping ratio of 0.1, it rings at 158.4 Hz, and its energy falls as exp(−200 t).
    await write(page, `${slider}damping = 400`);
    await page
      .getByRole("button", { name: "Damped 1 158.4 Hz block, damping ratio 0.100" })
      .click();
    await pause(page);
    await press(page, "Reset");
    const whole = await readout(page, "Energy");
    await press(page, "Play");
    await reach(page, 0.004);
    await pause(page);
    const left = (await readout(page, "Energy")) / whole;
    assert.ok(left > 0 && left < Math.exp(-0.79), `${left}`);
  }));

/** A load that is thrown at its coil, which has 14 mm of travel. */
const thrown = `gravity = 0
[anchor.seat]
[body.load]
mass = 1
position = [0, 0, "30 mm"]
mount = "slider"
velocity = [0, 0, -2.2]
[coil.main]
from = "seat"
to = "load"
wire_diameter = "4 mm"
coil_diameter = "32 mm"
turns = 4
free_length = "30 mm"
segments = 4
damping = 10
[run]
duration = 0.04
rate = 600
`;

test("a run shows the worst that it went through, with its warnings, beside the file's keys", () =>
  lab.visit("#assembly", async (page) => {
    await write(page, thrown);
    await within(page, ".modes").getByText("load").first().waitFor();
    await reach(page, 0.04);
    assert.ok((await readout(page, "Gap")) > 1);
    assert.ok((await readout(page, "Least gap")) < 0);
    // Pressed solid, G d δ / (π n D²) is 345 MPa, and the wire's curvature adds 18%.
    near(await readout(page, "Peak stress"), 408, 8);
    await within(page, ".warning").getByText("is pressed solid").waitFor();

    await within(page, ".keys").getByText("[coil.NAME]").click();
    const keys = await within(page, ".keys details[open]").textContent();
    for (const key of ["from_point", "material", "wire_diameter, m", "from_end"])
      assert.ok(keys.includes(key), key);
    assert.doesNotMatch(await within(page, ".keys").textContent(), /`|\]\(/);
    await press(page, "Motion");
    assert.equal(await within(page, ".keys").isVisible(), false);
  }));

test("a rig that is moved stays in view, and Reset view finds one that has flown", () =>
  lab.visit("#assembly", async (page) => {
    const green = () => shareOfView(page, ([red, green]) => green > red + 40);
    const ball = (x, name) =>
      `[body.${name}]\nmass = 1\nshape = "sphere"\ndiameter = 0.1\nposition = [${x}, 0, 0]\n[run]\nduration = 0.5`;
    await pause(page);
    for (const [x, name] of [
      [0, "here"],
      [5, "there"],
    ]) {
      await write(page, ball(x, name));
      await within(page, "h2").getByText(name).waitFor({ state: "attached" });
      assert.ok((await green()) > 0.05, name);
    }
    await press(page, "Play");
    await reach(page, 0.5);
    assert.equal(await green(), 0);
    await press(page, "Reset view");
    assert.ok((await green()) > 0.05);

    await pause(page);
    await press(page, "Phone");
    await page.getByRole("button", { name: /^Mode 2 / }).click();
    await pause(page);
    await press(page, "Plate");
    assert.ok((await green()) > 0.02);
  }));
