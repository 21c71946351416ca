// Serves the built page under a sub-path on loopback, and opens it in headless Chromium.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
// Half the resolution, because the tests draw without a graphics card.
export const desktop = { viewport: { width: 1280, height: 800 }, deviceScaleFactor: 0.5 };
export const handset = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

const site = process.env.HOOKE_SITE ?? join(root, "build/web/site");
const subPath = "/some/course/lab/";
const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

async function serve(request, response) {
  const { pathname } = new URL(request.url, "http://127.0.0.1");
  const name = pathname.slice(subPath.length) || "index.html";
  const file = join(site, name);
  if (!pathname.startsWith(subPath) || !existsSync(file)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": types[extname(name)] ?? "application/octet-stream" });
  response.end(await readFile(file));
}

function browserPath() {
  const onPath = process.env.PATH.split(delimiter).map((folder) =>
    join(folder, "chromium-headless-shell"),
  );
  return process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
}

export async function openLab() {
  const server = createServer(serve);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await chromium.launch({
    executablePath: browserPath(),
    args: [
      "--disable-quic",
      "--disable-gpu",
      "--enable-unsafe-swiftshader",
      "--webgl-antialiasing-mode=none",
    ],
  });
  return {
    url: origin + subPath,

    /**
     * Opens the page with `suffix` on its address, and calls `use(page)` once its tab is running.
     * Fails on any console error, uncaught exception, or request to another host, but those `expected`.
     */
    async visit(suffix, use, device = desktop, expected = /$^/) {
      const context = await browser.newContext(device);
      const faults = [];
      context.setDefaultTimeout(60_000);
      context.on("console", (line) => line.type() === "error" && faults.push(line.text()));
      context.on("weberror", (fault) => faults.push(`${fault.error().stack || fault.error()}`));
      await context.route(
        (url) => url.origin !== origin,
        (route) => {
          faults.push(`a request to ${route.request().url()}`);
          return route.abort();
        },
      );
      try {
        const page = await context.newPage();
        await page.goto(this.url + suffix);
        await ready(page);
        return await use(page);
      } finally {
        await context.close();
        assert.deepEqual(
          faults.filter((fault) => !expected.test(fault)),
          [],
        );
      }
    },

    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** Waits for the tab that shows to be running, and returns its panel. */
export async function ready(page) {
  const panel = page.locator("[role=tabpanel][data-ready]:not([hidden])");
  await panel.waitFor();
  return panel;
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const field = (page, key) => page.locator(`[role=tabpanel]:not([hidden]) [name=${key}]`);

export const within = (page, selector) => page.locator(`[role=tabpanel]:not([hidden]) ${selector}`);

export const value = async (page, key) => Number(await field(page, key).inputValue());

export const refusal = (page, key) => within(page, `[data-key=${key}] .message`).textContent();

export const near = (found, wanted, margin) =>
  assert.ok(Math.abs(found - wanted) <= margin, `${found} is not within ${margin} of ${wanted}`);

/** Drawing takes most of a test's time, and a paused tab draws nothing. */
export async function pause(page) {
  const toggle = within(page, ".transport .primary");
  await toggle.evaluate((button) => button.textContent === "Pause" && button.click());
}

/** Turns to a tab, and pauses it. */
export async function turnTo(page, name) {
  await page.getByRole("tab", { name }).click();
  await ready(page);
  await pause(page);
}

export async function reload(page) {
  await page.reload();
  await ready(page);
  await pause(page);
}

/** Another tab of the same browser, paused. */
export async function another(page, address) {
  const other = await page.context().newPage();
  await other.goto(address);
  await ready(other);
  await pause(other);
  return other;
}

/** The share of the view's pixels whose `[red, green, blue]` pass a test. */
export async function shareOfView(page, passes) {
  await frames(page, 2);
  const style = ".stage > :not(canvas) { display: none }";
  const png = await within(page, ".stage canvas").screenshot({ style });
  const pixels = await page.evaluate(async (base64) => {
    const blob = await (await fetch(`data:image/png;base64,${base64}`)).blob();
    const image = await createImageBitmap(blob);
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    return pen.getImageData(0, 0, image.width, image.height).data.join();
  }, png.toString("base64"));
  const data = pixels.split(",").map(Number);
  return (
    (4 * data.filter((_, i) => i % 4 === 0 && passes(data.slice(i, i + 3))).length) / data.length
  );
}

/** Whether the element is wholly in the window, with nothing over its middle. */
export function inSight(locator) {
  return locator.evaluate((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const over = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    const card = (one) => one?.closest(".card");
    return (
      top >= -1 && bottom <= innerHeight + 1 && right <= innerWidth && card(over) === card(element)
    );
  });
}

/** Drops files on the page. Each is a name, and a text or bytes. */
export async function drop(page, ...files) {
  const dataTransfer = await page.evaluateHandle(
    (all) => {
      const transfer = new DataTransfer();
      for (const [name, base64] of all)
        transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
      return transfer;
    },
    files.map(([name, content]) => [name, Buffer.from(content).toString("base64")]),
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

export async function enter(page, key, text) {
  await field(page, key).fill(text);
  await field(page, key).press("Enter");
}

const clock = "[role=tabpanel]:not([hidden]) .clock";

/** The simulated time of the tab that shows, s. */
export async function time(page) {
  return Number((await page.locator(clock).textContent()).split(" ")[2]);
}

export function reach(page, seconds) {
  return page.waitForFunction(
    ([selector, wanted]) => document.querySelector(selector).textContent.split(" ")[2] >= wanted,
    [clock, seconds],
  );
}

export function frames(page, count) {
  return page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}
