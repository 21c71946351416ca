// The tabs of the chain, the pendulum and the joint.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { enter, field, frames, near, openLab, press, reach } from "./harness.js";
import { refusal, time, value, within } from "./harness.js";
import { drag, readout, runTo } from "./systems.js";

const lab = await openLab();
after(() => lab.close());

test("the chain keeps its energy, outlasts a bad value, and is plucked by a drag", () =>
  lab.visit("#chain", async (page) => {
    await enter(page, "masses", "1");
    await runTo(page, 3);
    near(await readout(page, "Lowest"), Math.sqrt(2 * 60) / (2 * Math.PI), 1e-3);
    near(await readout(page, "Energy"), 60, 0.06);

    const before = await time(page);
    await enter(page, "k", "-3");
    assert.match(await refusal(page, "k"), /Spring constant is -3/);
    await enter(page, "masses", "1000000");
    assert.match(await refusal(page, "masses"), /100/);
    await enter(page, "mass", "1e-20");
    assert.match(await refusal(page, "mass"), /too short to watch/);
    assert.equal(await time(page), before);
    await press(page, "Play");
    await reach(page, before + 0.1);

    await press(page, "Damped");
    await runTo(page, 3);
    assert.ok((await readout(page, "Lost")) > (await readout(page, "Energy")));
    near(await readout(page, "Drift"), 0, 0.2);

    await press(page, "Reset");
    await frames(page, 2);
    const axis = await within(page, "[aria-label^='displacement against']").ariaSnapshot();
    assert.match(axis, /from 0 to 10 s/);

    await press(page, "First mode");
    const picture = async (amplitude) => {
      await enter(page, "amplitude", amplitude);
      await frames(page, 2);
      return within(page, ".stage canvas").screenshot({ style: ".overlay { display: none }" });
    };
    assert.ok((await picture("2 cm")).equals(await picture("1 m")));
    await press(page, "Play");
    await enter(page, "amplitude", "0");
    await drag(page, [0.5, 0.55], [0.47, 0.55]);
    assert.equal(await value(page, "pluck"), 2);
    assert.ok((await value(page, "amplitude")) < -0.1);
    await reach(page, 0.1);
  }));

test("the pendulum circles at a steady tension, goes slack, and is lifted by a drag", () =>
  lab.visit("#pendulum", async (page) => {
    await press(page, "Conical");
    await runTo(page, 1);
    near(await readout(page, "Tension"), 9.81 / Math.cos((40 * Math.PI) / 180), 0.01);
    await enter(page, "angle", "100");
    assert.match(await refusal(page, "angle"), /conical mode needs less than 90°/);
    assert.equal(await field(page, "speed").isDisabled(), true);
    await field(page, "mode").selectOption("free");
    assert.equal(await value(page, "angle"), 100);
    await field(page, "mode").selectOption("conical");
    assert.match(await refusal(page, "mode"), /conical mode needs less than 90°/);
    assert.equal(await field(page, "mode").inputValue(), "free");
    const momentum = within(page, ".legend").getByText("angular momentum");
    assert.equal(await momentum.isVisible(), true);

    assert.equal(await field(page, "latitude").isVisible(), false);
    await field(page, "mode").selectOption("foucault");
    near(await value(page, "latitude"), 48.846, 1e-3);
    assert.equal(await momentum.isVisible(), false);

    await enter(page, "angle", "0");
    await drag(page, [0.5, 0.68], [0.8, 0.6]);
    assert.ok((await value(page, "angle")) > 20);

    // With the view turned, a drag to the right is along another direction.
    const before = await value(page, "azimuth");
    await enter(page, "angle", "0");
    await drag(page, [0.1, 0.1], [0.4, 0.1]);
    await drag(page, [0.5, 0.68], [0.8, 0.6]);
    const { width, height } = await within(page, ".stage").boundingBox();
    const turned = (before - (await value(page, "azimuth")) + 360) % 360;
    near(turned, (360 * 0.3 * width) / height, 2);

    await press(page, "Slack string");
    await page.locator("#pendulum").getByText("SLACK", { exact: true }).waitFor();
    await runTo(page, 2);
    assert.ok((await readout(page, "Snaps")) > 1);
  }));

test("the slide takes its permanent set, and the flap stays folded where it is dragged", () =>
  lab.visit("#joint", async (page) => {
    await enter(page, "damping", "0");
    await runTo(page, 2);
    near(await readout(page, "Rest"), (100 * (4 * 2 ** 2 - 60 * 0.25 ** 2)) / (2 * 60 * 0.25), 0.1);

    await press(page, "Struck hard");
    await runTo(page, 30);
    const set = await readout(page, "Rest");
    near(set, 34.1, 0.05);
    await drag(page, [0.745, 0.45], [0.77, 0.45]);
    near(100 * (await value(page, "position")), set + 12, 8);
    await runTo(page, 40);
    near(await readout(page, "Position"), set, 0.1);

    await press(page, "Struck hard");
    await drag(page, [0.68, 0.45], [0.6, 0.45]);
    assert.ok((await value(page, "position")) < -0.1);

    await press(page, "Hinge");
    await runTo(page, 8);
    near(await readout(page, "Position"), 90, 0.1);
    await drag(page, [0.5, 0.35], [0.2, 0.45]);
    assert.ok((await value(page, "position")) > 130);
    near(await value(page, "permanent_set"), (await value(page, "position")) - 20, 0.01);
  }));
