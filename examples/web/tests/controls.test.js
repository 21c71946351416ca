// What is typed is what is simulated, in every tab.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { enter, field, frames, handset, inSight, openLab, pause, press } from "./harness.js";
import { ready, refusal, turnTo, value, within } from "./harness.js";
import { drag } from "./systems.js";

const lab = await openLab();
after(() => lab.close());

const tabs = ["Phone", "chain", "pendulum", "joint", "mobile", "Assembly"];

/**
 * Runs in the page. Types into, slides or chooses in each control that is in use and not yet `done`,
 * and returns the keys tried and those that did not give the value back.
 */
function tryControls(panel, done) {
  const [tried, faults] = [[], []];
  for (const control of panel.querySelectorAll(".side .control:not([hidden])")) {
    const { key } = control.dataset;
    const input = control.querySelector("[name]");
    const slider = control.querySelector("[type=range]");
    if (input.disabled || done.includes(key)) continue;
    const set = (element, text, type) => {
      element.value = text;
      element.dispatchEvent(new Event(type));
      return control.querySelector(".message").textContent;
    };
    const before = input.value;
    const expect = (wanted, refusal) => {
      if (refusal || input.value !== `${wanted}`)
        faults.push(`${key}: ${wanted} gave ${input.value} ${refusal}`);
    };
    if (slider) {
      // A value that is not the default, but is near enough to it to make a sound rig.
      const [step, usual] = [+slider.step, before === "" ? +slider.min : +slider.value];
      const slid = +(usual + (usual + step <= slider.max ? step : -step)).toPrecision(12);
      expect(slid, set(slider, slid, "input"));
      const typed = step === 1 ? usual : +(0.5 * (usual + slid)).toPrecision(8);
      expect(typed, set(input, `${typed}`.replace(".", ",").replace(/,\d{3}$/, "$&0"), "change"));
    } else {
      const other = [...input.options].find((option) => option.value !== before).value;
      expect(other, set(input, other, "change"));
    }
    set(input, before, "change");
    tried.push(key);
  }
  return { tried, faults };
}

test("every control of every tab gives back what was typed, slid or chosen", () =>
  lab.visit("?damping=both&nuts_per_side=1&drive_amplitude=0.001&segments=4", async (page) => {
    const forms = {
      Phone: [
        () => press(page, "Cartesian"),
        () => within(page, "button[value=given]").dispatchEvent("click"),
      ],
      pendulum: [() => press(page, "Foucault")],
    };
    const sweep = async (steps = []) => {
      const panel = await ready(page);
      const done = [];
      for (const step of [() => {}, ...steps]) {
        await step();
        const { tried, faults } = await panel.evaluate(tryControls, done);
        assert.deepEqual(faults, []);
        done.push(...tried);
      }
      const all = await panel
        .locator(".side .control")
        .evaluateAll((each) => each.map((one) => one.dataset.key));
      assert.deepEqual(done.sort(), all.sort());
    };
    for (const name of tabs) {
      await turnTo(page, name);
      await sweep(forms[name]);
    }
    await turnTo(page, "joint");
    await press(page, "Hinge");
    await pause(page);
    await sweep();

    await turnTo(page, "chain");
    for (const [typed, wanted] of [
      ["0", 0],
      ["1", 1],
      ["6 /min", 0.1],
      ["1,25e-1", 0.125],
    ]) {
      await enter(page, "damping", typed);
      assert.equal(await value(page, "damping"), wanted);
    }
  }));

test("a refused value stays marked, in its field's own words, and holds up what rests on it", () =>
  lab.visit("", async (page) => {
    await pause(page);
    await enter(page, "phone_mass", "196,0");
    assert.equal(await value(page, "phone_mass"), 196);
    for (const [typed, said] of [
      ["heavy", "Phone mass is 'heavy', but must be a finite number in g"],
      ["5 cm", "Phone mass is '5 cm', but its unit must be g or a multiple of it"],
      ["1,960", "Phone mass is 1,960, which could mean 1.960 or 1960; type one of those"],
    ]) {
      await enter(page, "phone_mass", typed);
      assert.equal(await refusal(page, "phone_mass"), said);
    }

    const stiffness = await value(page, "spring_k");
    await press(page, "By spring");
    assert.ok(await inSight(page.getByText("Mend “Phone mass” first.")));
    assert.equal(await value(page, "spring_k"), stiffness);
    await press(page, "Swing");
    await enter(page, "alpha", "95");
    assert.equal(await refusal(page, "alpha"), "Angle α is 95°, but must be from -89 to 89°");
    assert.equal(await field(page, "phone_mass").inputValue(), "1,960");
    assert.equal(await field(page, "phone_mass").getAttribute("aria-invalid"), "true");

    await press(page, "Mixed");
    await enter(page, "phone_mass", "123.456789");
    assert.equal(await page.locator("[aria-invalid=true]").count(), 0);
    const clipped = (input) => input.scrollWidth > input.clientWidth;
    assert.equal(await field(page, "phone_mass").inputValue(), "123.456789");
    assert.equal(await field(page, "phone_mass").evaluate(clipped), false);
    await press(page, "By spring");
    assert.notEqual(await value(page, "spring_k"), stiffness);

    await enter(page, "nuts_per_side", "3");
    const warning = (key) => within(page, `[data-key=${key}] .warning`);
    assert.match(
      await warning("nuts_per_side").textContent(),
      /with an “Eyebolt height” of 0 cm; they fit from 3.95 cm/,
    );
    await press(page, "Rigid body");
    await enter(page, "spring_k", "90");
    assert.match(
      await warning("spring_k").textContent(),
      /slack: the bounce of [\d.]+ cm .* cm by/,
    );
    assert.ok(await inSight(warning("spring_k")));

    await enter(page, "stretch", "1,631");
    assert.equal(await value(page, "stretch"), 1.631);
  }));

test("on a handset every tab fits, its view stays in sight, and a swipe scrolls", () =>
  lab.visit(
    "",
    async (page) => {
      await pause(page);
      const picture = async () => {
        await frames(page, 2);
        return within(page, ".stage").screenshot();
      };
      const first = await picture();
      await drag(page, [0.1, 0.5], [0.4, 0.5], { touch: true });
      assert.ok(!first.equals(await picture()));
      await press(page, "Reset view");
      await within(page, ".home").blur();
      assert.ok(first.equals(await picture()));
      // This misses the phone by less than a fingertip.
      await drag(page, [0.57, 0.7], [0.75, 0.7], { touch: true });
      assert.ok((await value(page, "alpha")) > 10);

      await press(page, "Equations");
      await page.locator("dialog .katex").first().waitFor();
      const cutOff = (all) => all.filter((one) => one.scrollWidth > one.clientWidth + 2).length;
      assert.equal(await page.locator("dialog, .formula").evaluateAll(cutOff), 0);
      await press(page, "Close");
      await page.evaluate(() => scrollTo(0, 0));
      await drag(page, [0.1, 0.7], [0.1, 0.1], { touch: true });
      await page.waitForFunction(() => scrollY > 0);

      for (const name of tabs) {
        await turnTo(page, name);
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        assert.equal(width, handset.viewport.width, name);
        const last = within(page, ".side .control:visible input:not([type]):enabled").last();
        await last.fill("wrong");
        await last.press("Enter");
        assert.ok(await inSight(within(page, ".control .message:visible")), name);
        assert.ok(await inSight(within(page, ".stage")), name);
      }
    },
    { ...handset, deviceScaleFactor: 0.5 },
  ));
