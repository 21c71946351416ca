// Runs the native hooke-phone, with which the page is compared.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { root } from "./harness.js";

const program = process.env.HOOKE_PHONE ?? join(root, "build/release/bin/hooke-phone");
assert.ok(existsSync(program), `No ${program}: run cmake/run demo, or set HOOKE_PHONE.`);
export const native = (...words) =>
  execFileSync(program, words, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
