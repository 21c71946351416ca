// The address holds the state of the tab that shows: `?STATE` for the first tab, whose links the
// programs read too, and `#NAME?STATE` for the others.

import { recall, store } from "./storage";
import type { Kept } from "./work";

/** What mail, advertisements and social networks add to a link. */
const tracking =
  /^(utm_\w*|\w*cl(k?)id|mc_[ce]id|igsh(id)?|_g[al]|_hs\w+|mkt_tok|ref(_src)?|si)(=|$)/i;

/** Browsers limit how often the address may change, ms. */
const pause = 350;

export function withoutTracking(query: string): string {
  const pairs = query.split(/[?&]/).filter((pair) => pair !== "" && !tracking.test(pair));
  return pairs.join("&");
}

/**
 * A change of the address during a reload is lost, and takes the entry's `line` with it. The older
 * address would then pass for a link, and replace the work.
 */
function lineBeforeReload(): string | undefined {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const left = recall<{ href: string; line: string }>("sessionStorage", "address");
  return navigation?.type === "reload" && left?.href === location.href ? left.line : undefined;
}

export class Address {
  private reloaded = lineBeforeReload();
  private pending?: () => void;
  private timer?: number;

  constructor(private readonly ids: string[]) {}

  /** The tab to show, and the states that the address has for tabs, by their index. */
  read(): { tab: number; states: Map<number, string>; line?: string } {
    this.pending = undefined;
    const fragment = location.hash.slice(1);
    const [name] = fragment.split(/[?&]/, 1);
    const tab = this.ids.indexOf(name);
    const states = new Map([[0, withoutTracking(location.search)]]);
    const rest = withoutTracking(fragment.slice(name.includes("=") ? 0 : name.length));
    if (rest) states.set(Math.max(tab, 0), rest);
    for (const [index, state] of states) if (state === "") states.delete(index);
    const line = history.state?.line ?? this.reloaded;
    this.reloaded = undefined;
    return { tab: Math.max(tab, 0), states, line };
  }

  /** Changes the present entry of the history, at once or very soon. */
  replace(tab: number, kept: Kept): void {
    this.pending = () => {
      store("sessionStorage", "address", { href: location.href, line: kept.line });
      history.replaceState({ line: kept.line }, "", this.of(tab, kept));
    };
    if (this.timer === undefined) this.flush();
  }

  push(tab: number, kept: Kept): void {
    this.flush();
    history.pushState({ line: kept.line }, "", this.of(tab, kept));
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = this.pending && window.setTimeout(() => this.flush(), pause);
    this.pending?.();
    this.pending = undefined;
  }

  private of(tab: number, { state }: Kept): string {
    return location.pathname + (tab === 0 ? "" : `#${this.ids[tab]}`) + (state && `?${state}`);
  }
}
