// What the browser keeps for the lab. It may refuse, and then only the address holds the work.

type Shelf = "sessionStorage" | "localStorage";

export function recall<Value>(shelf: Shelf, key: string): Value | undefined {
  try {
    return JSON.parse(window[shelf].getItem(`hooke.1.${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function store(shelf: Shelf, key: string, value: unknown): void {
  try {
    // If there is no room for the new value, the old one must not pass for it.
    window[shelf].removeItem(`hooke.1.${key}`);
    window[shelf].setItem(`hooke.1.${key}`, JSON.stringify(value));
  } catch {
    return;
  }
}
