// The phone's tab: watching, dragging, setting and tuning.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { enter, field, frames, handset, inSight, near, openLab, press } from "./harness.js";
import { reach, refusal, time, value } from "./harness.js";
import { native } from "./native.js";
import { readout, runTo } from "./systems.js";

const lab = await openLab();
after(() => lab.close());

const ratio = async (page) => Number(await page.getByLabel("Ratio", { exact: true }).textContent());
const atRest = "?stretch=0&alpha=0&beta=0";

/** A point on the phone, while it hangs at rest in the first view. */
async function onPhone(page) {
  const { x, y, width, height } = await page.locator("#phone .stage").boundingBox();
  return { x: x + width / 2, y: y + 0.67 * height };
}

test("the transport plays, pauses, resets and says when it lags", () =>
  lab.visit("?segments=40", async (page) => {
    await reach(page, 0.1);
    await page.locator("#phone").getByLabel("Speed").selectOption("1000");
    await page.getByText(/running at [\d.]+× real time/).waitFor();
    await page.getByText(/ms\/frame · [\d,]+ steps\/s · [\d.]+ µs\/step/).waitFor();
    await press(page, "Pause");
    const paused = await time(page);
    await frames(page, 3);
    assert.equal(await time(page), paused);
    await press(page, "Reset");
    assert.equal(await time(page), 0);
    await press(page, "Play");
    await reach(page, 0.1);
  }));

test("dragging the phone holds the run, and restarts it from the new place", () =>
  lab.visit(atRest, async (page) => {
    await reach(page, 0.2);
    const { x, y } = await onPhone(page);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 60, y + 30, { steps: 2 });
    const held = await time(page);
    await frames(page, 3);
    assert.equal(await time(page), held);
    await page.locator("#phone .transport .primary").press("Space"); // Pauses, to see t = 0.
    await page.mouse.up();
    assert.equal(await time(page), 0);
    const [alpha, stretch] = [await value(page, "alpha"), await value(page, "stretch")];
    assert.ok(alpha > 3 && stretch > 1, `alpha is ${alpha}° and stretch ${stretch} cm`);

    await press(page, "Cartesian");
    assert.ok((await value(page, "dx")) > 2);
    await press(page, "Polar");
    assert.equal(await value(page, "alpha"), alpha);
  }));

test("at the width of a phone nothing overflows, and a finger drags", () =>
  lab.visit(
    atRest,
    async (page) => {
      await frames(page, 2);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
      const { x, y } = await onPhone(page);
      const screen = await page.context().newCDPSession(page);
      const touch = (type, ...touchPoints) =>
        screen.send("Input.dispatchTouchEvent", { type, touchPoints });
      await touch("touchStart", { x, y });
      await touch("touchMove", { x: x - 50, y });
      await touch("touchEnd");
      await frames(page, 2);
      assert.ok((await value(page, "alpha")) < -3);
    },
    handset,
  ));

test("models, charts and presets switch", () =>
  lab.visit("", async (page) => {
    await reach(page, 0.1);
    await press(page, "Pause");
    const paused = await time(page);
    const charts = { Acceleration: /world z/, Accelerometer: /phone y/, Gyroscope: /about phone/ };
    for (const [name, legend] of Object.entries(charts)) {
      await press(page, name);
      assert.match(await page.locator(".motion .legend:visible").textContent(), legend);
    }
    assert.equal(await time(page), paused);

    const has = (name) => page.locator(`#phone dd[data-name=${name}]`).isVisible();
    const modes = async () => [await has("Rocking"), await has("Surge")];
    assert.deepEqual(await modes(), [true, true]);
    await press(page, "Light helix");
    assert.deepEqual(await modes(), [true, false]);
    assert.equal(await has("Turns"), true);
    await press(page, "Rigid body");
    assert.deepEqual(await modes(), [true, false]);
    await press(page, "Point mass");
    assert.deepEqual(await modes(), [false, false]);
    await press(page, "Case and nuts");
    assert.equal(await value(page, "nuts_per_side"), 5);
    await press(page, "Sideways");
    assert.equal(await value(page, "dx"), 8);

    assert.equal(await page.getByText("SLACK", { exact: true }).isVisible(), false);
    await enter(page, "dz", "20");
    assert.equal(await page.getByText("SLACK", { exact: true }).isVisible(), true);

    await press(page, "Equations");
    await page.locator("dialog .katex").first().waitFor();
    assert.doesNotMatch(await page.locator("dialog .katex-html").first().textContent(), /\\/);
  }));

test("a bad value is refused beside its control, and the run goes on", () =>
  lab.visit("", async (page) => {
    await reach(page, 0.3);
    const before = [await time(page), await ratio(page)];
    await enter(page, "phone_mass", "-5");
    assert.match(
      await refusal(page, "phone_mass"),
      /^Phone mass is -5 g, but must be from 0.1 to 100000 g$/,
    );
    assert.ok((await time(page)) >= before[0]);
    assert.equal(await ratio(page), before[1]);
    await reach(page, before[0] + 0.2);
    await press(page, "Pause");

    await enter(page, "phone_mass", "0.2 kg");
    assert.equal(await refusal(page, "phone_mass"), "");
    assert.equal(await value(page, "phone_mass"), 200);
    await page.getByLabel("Phone mass, slider").press("ArrowRight");
    assert.equal(await value(page, "phone_mass"), 201);

    await page.getByText("The coil", { exact: true }).click();
    await enter(page, "segments", "1000");
    assert.match(await refusal(page, "segments"), /too slow to watch/);
    await field(page, "segments").press("Escape");
    assert.equal(await value(page, "segments"), 12);
    assert.equal(await field(page, "spring_k").isDisabled(), false);
    await press(page, "Wire given");
    assert.equal(await field(page, "spring_k").isDisabled(), true);
    assert.ok((await value(page, "turns")) > 10);
    await enter(page, "turns", "");
    assert.equal(await field(page, "wire_diameter").isVisible(), false);
  }));

test("each knob tunes to 2:1, or says why it cannot", () =>
  lab.visit("", async (page) => {
    await press(page, "Pause");
    for (const [name, stiffness, tolerance] of [
      ["By spring", "10", 0],
      ["By cord", "12", 0],
      ["By nuts", "30", 0.02],
    ]) {
      await enter(page, "cord_length", "0");
      await enter(page, "spring_k", stiffness);
      assert.ok(Math.abs((await ratio(page)) - 1) > 0.05);
      await press(page, name);
      assert.ok(Math.abs((await ratio(page)) - 1) <= tolerance, name);
    }
    await enter(page, "nuts_per_side", "0");
    await press(page, "By spring");
    await press(page, "By nuts");
    assert.ok(await inSight(page.getByText("Nuts per side 0 gives a ratio of 1.0000")));
    assert.ok(await inSight(page.getByLabel("Ratio", { exact: true })));

    await enter(page, "spring_k", "60");
    await press(page, "By cord");
    assert.ok(await inSight(page.getByText(/cannot reach 2:1: “Cord length” .* 0 cm,/)));
  }));

test("the search finds the real resonance, and Apply gives the exchange that it promises", () =>
  lab.visit("?model=point&spring_k=25&start=bounce", async (page) => {
    await press(page, "Pause");
    await press(page, "Find the real resonance");
    await press(page, "Apply");
    const verdict = await page.locator(".verdict").textContent();
    const promise = /([\d.]+) N\/m: η = ([\d.]+) and transfer = ([\d.]+), in ([\d.]+) s/;
    const [, stiffness, eta, transfer, seconds] = verdict.match(promise).map(Number);
    const search = ["--model=point", "--spring-k=25", "--start=bounce", "--knob=spring_k"];
    near(stiffness, JSON.parse(native("resonance", ...search, "--json")).build_knob, 0.01);
    assert.ok(eta > 0.9, verdict);
    assert.ok(Math.abs((await value(page, "spring_k")) - stiffness) < 0.01);
    assert.ok(Math.abs((await ratio(page)) - 1) < 0.05);
    assert.ok(await page.getByLabel("The scan").isVisible());
    assert.equal(await value(page, "alpha"), 0.5);
    await runTo(page, 1.5 * seconds);
    near(await readout(page, "Transfer so far"), transfer, 0.01);
    await press(page, "Swing");
    assert.equal(await page.getByLabel("The scan").isVisible(), false);
  }));

test("the run goes on during a search, and Cancel ends its worker", () =>
  lab.visit("?segments=80", async (page) => {
    const started = page.waitForEvent("worker");
    await press(page, "Find the real resonance");
    const worker = await started;
    await reach(page, (await time(page)) + 0.1);
    await Promise.all([worker.waitForEvent("close"), press(page, "Cancel")]);
    assert.equal(await page.locator("progress:visible").count(), 0);
    assert.equal(await page.getByLabel("The scan").isVisible(), false);
  }));
