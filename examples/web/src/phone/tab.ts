// The phone on a spring.

import create from "@wasm/phone.js";
import { button, h } from "../shell/dom";
import { Library } from "../shell/library";
import { layOut, type Tab } from "../shell/tabs";
import { Energy } from "./energy";
import { factsCard } from "./facts";
import { Footprint } from "./footprint";
import { Motion } from "./motion";
import "./phone.css";
import { recordingCard } from "./recording";
import { Session } from "./session";
import { settingsCards } from "./settings";
import { shareCard } from "./share";
import { tuningCard } from "./tuning";
import { View } from "./view";

export async function start(panel: HTMLElement): Promise<Tab> {
  const session = new Session(await Library.load(create));
  const view = new View(session);
  const motion = new Motion(session);
  const energy = new Energy(session.history);
  const footprint = new Footprint(session.history);
  const { controls, model, start, rig } = settingsCards(session);
  const equations = async () => (await import("./equations")).showEquations();
  model.append(button("Equations", equations, { class: "corner" }));

  layOut(panel, {
    view: [view.stage.element, session.transport.element, view.message],
    charts: [
      motion.element,
      energy.element,
      h("div", { class: "pair" }, footprint.element, factsCard(session)),
    ],
    side: [
      model,
      start,
      tuningCard(session, controls),
      rig,
      shareCard(session, controls),
      recordingCard(session, motion, panel),
    ],
  });

  const openAddress = () => {
    const { search, hash } = location;
    const link = hash.includes("=") ? search + hash : search;
    if (link) controls.attempt(() => session.open(link), controls.message);
  };
  session.open("");
  openAddress();
  addEventListener("hashchange", () => location.hash.includes("=") && openAddress());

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
