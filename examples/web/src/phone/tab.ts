// The phone on a spring.

import create from "@wasm/phone.js";
import { RecordingCard } from "../recording/card";
import { button, h, setText } from "../shell/dom";
import { Library } from "../shell/library";
import { notify } from "../shell/notice";
import { layOut, type Tab } from "../shell/tabs";
import type { Work } from "../shell/work";
import { Energy } from "./energy";
import { factsCard, ratioLine } from "./facts";
import { Footprint } from "./footprint";
import { Motion } from "./motion";
import "./phone.css";
import { Session } from "./session";
import { settingsCards } from "./settings";
import { shareCard } from "./share";
import { tuningCard } from "./tuning";
import { View } from "./view";

async function showEquations(): Promise<void> {
  const equations = await import("./equations").catch(() => {});
  if (equations) equations.showEquations();
  else
    notify(
      "The equations could not be loaded. ",
      button("Reload", () => location.reload()),
    );
}

export async function start(panel: HTMLElement, work: Work): Promise<Tab> {
  const library = await Library.load(create);
  const session = new Session(library, work);
  const { controls, model, start, rig } = settingsCards(session);
  const view = new View(session, controls);
  const motion = new Motion(session);
  const energy = new Energy(session);
  const footprint = new Footprint(session.history);
  const recording = new RecordingCard(panel, {
    library,
    rig: controls,
    compare: (traces, zero) => motion.compare(traces, zero),
    watch(sensor) {
      motion.select(sensor === "gyroscope" ? "gyro" : "sensor");
      session.change({});
    },
    open: (link) => work.replace("The fit has replaced your rig.", () => session.open(link)),
  });
  const unknown = h("p", { class: "warning" });
  session.listen(() => setText(unknown, ""));
  model.append(button("Equations", showEquations, { class: "corner" }), unknown);

  layOut(panel, {
    view: [ratioLine(session), view.stage.element, session.transport.element],
    charts: [
      recording.element,
      motion.element,
      energy.element,
      h("div", { class: "pair" }, footprint.element, factsCard(session)),
    ],
    side: [model, start, tuningCard(session, controls), rig, shareCard(session, controls, work)],
  });
  work.attach((link) => setText(unknown, session.open(link)));

  return {
    frame(now) {
      if (session.transport.frame(now)) view.follow(now);
      view.stage.render();
      motion.draw();
      energy.draw();
      footprint.draw();
    },
  };
}
