// What the browser keeps for the lab. It may refuse, and then only the address holds the work.

type Shelf = "sessionStorage" | "localStorage";

const prefix = "hooke.1.";

export function recall<Value>(shelf: Shelf, key: string): Value | undefined {
  try {
    return JSON.parse(window[shelf].getItem(prefix + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns false if there is no room, and then the old value stays. With no value, it removes. */
export function write(shelf: Shelf, key: string, value?: unknown): boolean {
  try {
    if (value === undefined) window[shelf].removeItem(prefix + key);
    else window[shelf].setItem(prefix + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** If there is no room for the new value, the old one must not pass for it. */
export function store(shelf: Shelf, key: string, value: unknown): void {
  if (!write(shelf, key, value)) write(shelf, key);
}

/** The keys in the lasting storage that begin so. */
export function keysFrom(start: string): string[] {
  try {
    const all = Object.keys(localStorage).filter((key) => key.startsWith(prefix + start));
    return all.map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}

export const newId = () => Math.random().toString(36).slice(2);
