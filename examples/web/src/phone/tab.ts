import type { Tab } from "../shell/tabs";

export async function start(): Promise<Tab> {
  return { frame() {} };
}
