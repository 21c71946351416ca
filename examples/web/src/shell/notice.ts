// One notice at the foot of the window, for what happened to a whole tab.

import { button, h, type Child } from "./dom";

const element = h("div", { class: "notice", role: "alert" });
document.body.append(element);

export function notify(...content: Child[]): void {
  const close = button("×", dismiss, { "aria-label": "Dismiss" });
  element.replaceChildren(h("p", {}, ...content), close);
}

export function dismiss(): void {
  element.replaceChildren();
}
