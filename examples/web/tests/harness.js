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
export const desktop = { viewport: { width: 1280, height: 760 }, deviceScaleFactor: 0.5 };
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
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
}

export async function openLab() {
  const server = createServer(serve);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await chromium.launch({
    executablePath: browserPath(),
    args: ["--disable-quic", "--disable-gpu", "--enable-unsafe-swiftshader"],
  });
  return {
    url: origin + subPath,

    /**
     * Opens the page with `suffix` on its address, and calls `use(page)` once its tab is running.
     * Fails on any console error, uncaught exception, or request to another host.
     */
    async visit(suffix, use, device = desktop) {
      const context = await browser.newContext(device);
      const faults = [];
      context.setDefaultTimeout(60_000);
      context.on("console", (line) => line.type() === "error" && faults.push(line.text()));
      context.on("weberror", (fault) => faults.push(`${fault.error().stack}`));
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
        assert.deepEqual(faults, []);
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
