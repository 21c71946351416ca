// What the tests of the tabs other than the phone share.

import { frames, pause, press, reach, within } from "./harness.js";

export async function readout(page, name) {
  await frames(page, 2);
  const text = await within(page, `[data-name="${name}"]`).textContent();
  return parseFloat(text.replaceAll("−", "-"));
}

/** Plays fast until then, and pauses. */
export async function runTo(page, seconds) {
  await within(page, "[aria-label=Speed]").selectOption(seconds > 20 ? "100" : "10");
  if ((await within(page, ".transport .primary").textContent()) === "Play")
    await press(page, "Play");
  await reach(page, seconds);
  await pause(page);
}

export async function pauseAtStart(page) {
  await pause(page);
  await press(page, "Reset");
}

/** Each point is in shares of the stage's width and height. */
export async function drag(page, from, to, { touch = false } = {}) {
  await within(page, ".stage").scrollIntoViewIfNeeded();
  await frames(page, 2);
  const { x, y, width, height } = await within(page, ".stage").boundingBox();
  const [start, end] = [from, to].map(([a, b]) => ({ x: x + a * width, y: y + b * height }));
  if (touch) {
    const device = await page.context().newCDPSession(page);
    const events = { touchStart: [start], touchMove: [end], touchEnd: [] };
    for (const [type, touchPoints] of Object.entries(events))
      await device.send("Input.dispatchTouchEvent", { type, touchPoints });
  } else {
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(end.x, end.y, { steps: 2 });
    await page.mouse.up();
  }
}
