// Files that people choose, or drop on a tab.

import { button, h } from "./dom";

/** A button that chooses files. Those dropped anywhere while the panel shows are taken too. */
export function fileButton(label: string, panel: HTMLElement, take: (files: File[]) => void) {
  const picker = h("input", { type: "file", hidden: "" });
  picker.addEventListener("change", () => {
    if (picker.files?.length) take([...picker.files]);
    picker.value = "";
  });
  addEventListener("drop", ({ dataTransfer }) => {
    if (!panel.hidden && dataTransfer?.files.length) take([...dataTransfer.files]);
  });
  return {
    picker,
    element: h(
      "span",
      {},
      button(label, () => picker.click()),
      picker,
    ),
  };
}

/** Left to itself, the browser would leave the page to show a dropped file. */
export function holdDrops(): void {
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
  }
}

/** @throws Error, with a message for the user. */
export async function bytesOf(file: File, limit: number): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > limit) throw new Error(`${file.name} is over the limit of ${limit / 1e6} MB.`);
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) throw new Error(`${file.name} cannot be read. If it is a folder, give its files.`);
  return new Uint8Array(bytes);
}
