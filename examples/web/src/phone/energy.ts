// The exchange of energy: its history, and who holds it now.

import { colours, TimeChart } from "../shell/chart";
import { card, h, setText } from "../shell/dom";
import { Readouts, shown } from "../shell/readouts";
import type { Session } from "./session";

const lines = [
  { column: "Ec", label: "coupling", colour: colours.grey },
  { column: "Erot", label: "rotation", colour: colours.purple },
  { column: "Er", label: "bounce", colour: colours.blue },
  { column: "Es", label: "swing", colour: colours.orange },
  { column: "Erel", label: "total", colour: colours.ink },
].map((line) => ({ ...line, scale: 1e3 }));

export class Energy {
  readonly element: HTMLElement;
  private readonly chart: TimeChart;
  private readonly bounce = h("span");
  private readonly swing = h("span");
  private readonly bar = h("div");
  private readonly readouts = new Readouts();

  constructor(private readonly session: Session) {
    this.chart = new TimeChart(session.history, { lines, unit: "mJ", span: 60 });
    const share = h("div", { class: "share" }, this.bounce, h("div", {}, this.bar), this.swing);
    this.element = card("Energy exchange", this.chart.element, share, this.readouts.element);
  }

  draw(): void {
    this.chart.draw();
    const { history, run } = this.session;
    const share = history.latest("partitionR");
    const percent = Math.round(100 * share);
    this.bar.style.transform = `scaleX(${share})`;
    setText(this.bounce, `bounce ${percent}%`);
    setText(this.swing, `${100 - percent}% swing`);
    // A transfer is a share of the start's energy, which means nothing while the hook supplies more.
    const shaken = Number(run.settings.drive_amplitude) > 0;
    this.readouts.show({
      "Transfer so far": shaken ? null : history.latest("transfer").toFixed(3),
      "Hook’s work": shaken ? shown(1e3 * history.latest("supplied"), "mJ", 3) : null,
    });
  }
}
