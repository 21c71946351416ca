// The exchange of energy: its history, and who holds it now.

import { colours, TimeChart } from "../shell/chart";
import { card, h, setText } from "../shell/dom";
import type { History } from "../shell/history";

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

  constructor(private readonly history: History) {
    this.chart = new TimeChart(history, { lines, unit: "mJ", span: 60 });
    const share = h("div", { class: "share" }, this.bounce, h("div", {}, this.bar), this.swing);
    this.element = card("Energy exchange", this.chart.element, share);
  }

  draw(): void {
    this.chart.draw();
    const share = this.history.latest("partitionR");
    const percent = Math.round(100 * share);
    this.bar.style.transform = `scaleX(${share})`;
    setText(this.bounce, `bounce ${percent}%`);
    setText(this.swing, `${100 - percent}% swing`);
  }
}
