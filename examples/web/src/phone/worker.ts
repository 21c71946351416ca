// The search and the export, away from the page's thread.

import create from "@wasm/phone.js";
import type { JobRequest } from "../shell/job";
import { serve } from "../shell/serve";

serve<JobRequest>(create, (request) => request);
