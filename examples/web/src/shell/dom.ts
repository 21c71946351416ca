// Builds elements. Strings always become text, never markup.

export type Child = Node | string;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function button(label: string, act: () => void, attributes: Record<string, string> = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", act);
  return element;
}

/** Leaves the element alone if it says that already. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Says something that must be seen, and brings it into sight. */
export function tell(element: HTMLElement, text: string): void {
  setText(element, text);
  if (text) element.scrollIntoView({ block: "nearest" });
}

export function card(title: string, ...children: Child[]): HTMLElement {
  return h("section", { class: "card", "aria-label": title }, h("h2", {}, title), ...children);
}

export function fold(title: string, ...children: Child[]): HTMLDetailsElement {
  return h("details", {}, h("summary", {}, title), ...children);
}

export function message(): HTMLElement {
  return h("p", { class: "message", role: "alert" });
}

/** A row of buttons, of which one is pressed. `options` maps values to labels. */
export function choice(name: string, options: Record<string, string>, pick: (v: string) => void) {
  const buttons = Object.entries(options).map(([value, label]) =>
    button(label, () => pick(value), { value }),
  );
  return {
    element: h("div", { class: "choice", role: "group", "aria-label": name }, ...buttons),
    show(value: string) {
      for (const one of buttons) one.setAttribute("aria-pressed", `${one.value === value}`);
    },
  };
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A modal dialog with a Close button. It leaves the page when it closes. */
export function showDialog(label: string, ...children: Child[]): HTMLDialogElement {
  const close = h("form", { method: "dialog", class: "close" }, h("button", {}, "Close"));
  const dialog = h("dialog", { "aria-label": label }, close, ...children);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Shows these warnings in an element, and leaves it alone if it has them already. */
export function setWarnings(element: HTMLElement, texts: string[]): void {
  if (element.textContent === texts.join("")) return;
  element.replaceChildren(...texts.map((text) => h("p", { class: "warning" }, text)));
}
