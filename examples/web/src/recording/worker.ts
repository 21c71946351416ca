// Reads, measures and fits a recording, away from the page's thread.

import create from "@wasm/recording.js";
import { serve } from "../shell/serve";
import type { Request } from "./types";
import { unpack } from "./unpack";

serve<Request>(create, ({ command, files, settings }, library) => {
  const { packing, entries } = unpack(files);
  for (const { name, bytes } of entries) library.call("add", { name }, bytes);
  const name = files[0].name.replace(/\.[^.]*$/, "");
  return { command, settings: { ...settings, packing, name } };
});
