// Measures the phone's speed and memory in the browser. It is no test: it only prints.

import { frames, openLab, press, time } from "./harness.js";

/** Runs in the page, and keeps the exports of the module that it loads. */
function watchModule() {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...given) => {
    const made = await instantiate(...given);
    globalThis.phone = made.instance.exports;
    return made;
  };
}

/** Runs in the page: frames of the real-time clock, back to back, at a speed that it cannot reach. */
function timeFrames(count) {
  const request = new TextEncoder().encode(["tick", "speed", "1e6", "resumed", "0", ""].join("\0"));
  const pointer = phone.malloc(request.length);
  new Uint8Array(phone.memory.buffer).set(request, pointer);
  const ticks = Array.from({ length: count }, () => {
    const reply = new Uint8Array(phone.memory.buffer, phone.hooke_call(pointer, request.length, 0));
    return JSON.parse(new TextDecoder().decode(reply.subarray(0, reply.indexOf(0)))).value;
  });
  return ticks
    .slice(1)
    .map(({ time, work, steps }, i) => ({ speed: (time - ticks[i].time) / work, work, steps }))
    .filter(({ work }) => work > 0.01)
    .sort((a, b) => b.speed - a.speed);
}

const lab = await openLab();
const visit = (link, use) =>
  lab.visit(link, async (page) => {
    await page.addInitScript(watchModule);
    await page.reload();
    await press(page, "Pause");
    await use(page);
  });

console.log("| Model | Times real time, best | Median | µs a step, best |\n|---|---|---|---|");
for (const link of ["segments=12", "segments=40", "model=rigid", "model=point"]) {
  await visit(`?${link}`, async (page) => {
    const timed = [];
    for (let run = 0; run < 10; run++) {
      await press(page, "Reset");
      await frames(page, 5);
      timed.push(...(await page.evaluate(timeFrames, 30)));
    }
    timed.sort((a, b) => b.speed - a.speed);
    const speeds = [timed[0], timed[timed.length >> 1]].map(({ speed }) => speed.toFixed(0));
    const cost = ((1e6 * timed[0].work) / timed[0].steps).toFixed(2);
    console.log(`| ${[link, ...speeds, cost].join(" | ")} |`);
  });
}

console.log("\n| Simulated, s | JavaScript, MB | WebAssembly, MB | Elements |\n|---|---|---|---|");
await visit("", async (page) => {
  const tools = await page.context().newCDPSession(page);
  // A slow wall clock gives each frame more work, so that the hour needs fewer of them drawn.
  await page.evaluate(() => {
    const [now, from] = [performance.now.bind(performance), performance.now()];
    performance.now = () => from + (now() - from) / 20;
  });
  await page.locator("#phone").getByLabel("Speed").selectOption("1000");
  await press(page, "Play");
  for (const seconds of [300, 1200, 2400, 3600]) {
    while ((await time(page)) < seconds) await frames(page, 2);
    await tools.send("HeapProfiler.collectGarbage");
    const heap = await tools.send("Runtime.getHeapUsage");
    const linear = await page.evaluate(() => phone.memory.buffer.byteLength);
    const sizes = [heap.usedSize + heap.backingStorageSize, linear].map((n) =>
      (n / 1e6).toFixed(1),
    );
    console.log(`| ${[seconds, ...sizes, await page.locator("*").count()].join(" | ")} |`);
  }
});
await lab.close();
