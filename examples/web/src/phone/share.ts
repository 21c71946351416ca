// Links and CSV files, which hooke-phone reads and writes too.

import { withoutTracking } from "../shell/address";
import type { Controls } from "../shell/controls";
import { button, card, download, h, message, tell } from "../shell/dom";
import { Job } from "../shell/job";
import { LibraryError } from "../shell/library";
import type { Work } from "../shell/work";
import type { Session } from "./session";
import { spawn } from "./spawn";

/** The settings in a pasted link, or in its query alone. @throws LibraryError */
function queryOf(link: string): string {
  const [, query = "", fragment = ""] =
    /^(?:[^?#=]*(?=[?#]|$))?([^#]*)#?(.*)$/.exec(link.trim()) ?? [];
  const ours = withoutTracking(query) || withoutTracking(fragment.replace(/^\/[^?]*/, ""));
  if (/^\w+=/.test(ours)) return ours;
  throw new LibraryError("Paste a link that holds the settings of a phone on a spring.", "link");
}

export function shareCard(session: Session, controls: Controls, work: Work): HTMLElement {
  const field = h("input", { name: "link", "aria-label": "Link", placeholder: "Paste a link" });
  const [refusal, note] = [message(), h("p", { class: "note", role: "status" })];
  const job = new Job(spawn, (said, key) => controls.say(said, key));

  async function copy() {
    field.value = `${location.origin}${location.pathname}?${session.link()}`;
    try {
      await navigator.clipboard.writeText(field.value);
      tell(note, "Copied. It also works with hooke-phone --link.");
    } catch {
      field.select();
      tell(note, "Copy it from the field. It also works with hooke-phone --link.");
    }
  }

  // The file is made by running again from the start, so the page need not keep every sample.
  function save() {
    const { time } = session.transport;
    const body = session.link(time > 0 ? { duration: `${time}` } : {});
    job.run({ command: "export", body }, (_, pieces) =>
      download("hooke-phone.csv", new Blob(pieces, { type: "text/csv" })),
    );
  }

  function open() {
    const query = queryOf(field.value);
    let unknown = "";
    work.replace("The link has replaced your rig.", () => (unknown = session.open(query)));
    tell(note, unknown);
  }

  const form = h("form", { class: "row" }, field, h("button", {}, "Open"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    controls.attempt(open, refusal);
  });
  session.listen(() => note.replaceChildren());
  const buttons = [
    button("Copy link", () => controls.proceed(() => void copy(), refusal)),
    button("Export CSV", () => controls.proceed(save, refusal), {
      title: "Every sample from t = 0 until now",
    }),
  ];
  const row = h("div", { class: "row presets" }, ...buttons);
  return card("Share", row, job.element, form, refusal, note);
}
