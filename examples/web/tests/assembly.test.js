// The assembly's tab: its examples, its file, its stresses and its modes.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { frames, near, openLab, pause, press, reach, time, within } from "./harness.js";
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
    };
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
    const hot = async () => {
      await frames(page, 2);
      const png = (
        await within(page, ".stage canvas").screenshot({ style: ".stress { display: none }" })
      ).toString("base64");
      return page.evaluate(async (base64) => {
        const image = await createImageBitmap(
          await (await fetch(`data:image/png;base64,${base64}`)).blob(),
        );
        const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
        pen.drawImage(image, 0, 0);
        const { data } = pen.getImageData(0, 0, image.width, image.height);
        return (
          (4 * data.filter((red, i) => i % 4 === 0 && red > data[i + 2] + 80).length) / data.length
        );
      }, png);
    };
    assert.ok((await hot()) > 0.02);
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
    const most = await readout(page, "Energy");
    await press(page, "Play");
    await reach(page, 0.002);
    await pause(page);
    // The clock shows 0.1 ms, in which the phase moves by 0.1 rad.
    near((await readout(page, "Energy")) / most, Math.cos(1000 * (await time(page))) ** 2, 0.06);
  }));
