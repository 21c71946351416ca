import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const built = (path) => fileURLToPath(new URL(`../../build/web/${path}`, import.meta.url));

export default defineConfig({
  base: "./",
  resolve: { alias: { "@wasm": built("wasm") } },
  worker: { format: "es" },
  build: {
    outDir: process.env.HOOKE_SITE ?? built("site"),
    emptyOutDir: true,
    target: "es2022",
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
    rolldownOptions: { checks: { pluginTimings: false } },
  },
});
