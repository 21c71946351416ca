// Links and CSV files, which hooke-phone reads and writes too.

import type { Controls } from "../shell/controls";
import { button, card, download, h, message, setText } from "../shell/dom";
import { Job } from "./job";
import type { Session } from "./session";

export function shareCard(session: Session, controls: Controls): HTMLElement {
  const field = h("input", { name: "link", "aria-label": "Link", placeholder: "Paste a link" });
  const [refusal, note, job] = [message(), h("p", { class: "note", role: "status" }), new Job()];

  const copy = button("Copy link", async () => {
    history.replaceState(null, "", `?${session.link()}`);
    field.value = location.href;
    try {
      await navigator.clipboard.writeText(field.value);
      setText(note, "Copied. It also works with hooke-phone --link.");
    } catch {
      field.select();
      setText(note, "Copy it from the field. It also works with hooke-phone --link.");
    }
  });

  // The file is made by running again from the start, so the page need not keep every sample.
  const save = button("Export CSV", () => {
    const { time } = session.transport;
    const body = session.link(time > 0 ? { duration: `${time}` } : {});
    job.run({ command: "export", body }, (_, pieces) =>
      download("hooke-phone.csv", new Blob(pieces, { type: "text/csv" })),
    );
  });
  save.title = "Every sample from t = 0 until now";

  const form = h("form", { class: "row" }, field, h("button", {}, "Open"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    controls.attempt(() => session.open(field.value), refusal);
  });
  session.listen(() => [refusal, note].forEach((element) => setText(element, "")));
  const buttons = h("div", { class: "row presets" }, copy, save);
  return card("Share", buttons, job.element, form, refusal, note);
}
