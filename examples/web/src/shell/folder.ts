// The pieces of work that a user has made in one tab of the lab, each under a name of its own.
// Every browser tab shares them, so each has its own key and is read afresh whenever it is needed.

import { keysFrom, newId, recall, write } from "./storage";

export interface Piece {
  id: string;
  name: string;
  state: string;
  /** When the state was last written, ms. It tells whether another browser tab has done so. */
  time: number;
}

/** A state without what only changes the view. */
function content(state: string): string {
  const keys = new URLSearchParams(state);
  for (const key of ["page", "chart1"]) keys.delete(key);
  keys.sort();
  return `${keys}`;
}

export class Folder {
  /** Names that no piece may take, such as those of the examples. */
  reserved: string[] = [];

  constructor(private readonly tab: string) {}

  /** The newest first. */
  list(): Piece[] {
    const all = keysFrom(this.key("")).flatMap((key) => recall<Piece>("localStorage", key) ?? []);
    return all.sort((a, b) => b.time - a.time);
  }

  get(id: string): Piece | undefined {
    return id ? recall<Piece>("localStorage", this.key(id)) : undefined;
  }

  holding(state: string): Piece | undefined {
    const wanted = content(state);
    return this.list().find((piece) => content(piece.state) === wanted);
  }

  /** Returns nothing if the browser will not keep it, as does `update`. */
  add(name: string, state: string): Piece | undefined {
    return this.update({ id: newId(), name: this.free(name), state, time: 0 }, state);
  }

  update(piece: Piece, state: string): Piece | undefined {
    return this.put({ ...piece, state, time: Math.max(Date.now(), piece.time + 1) });
  }

  /** A name that another piece has gets a number. */
  rename(id: string, name: string): void {
    const piece = this.get(id);
    if (piece && name.trim()) this.put({ ...piece, name: this.free(name.trim(), id) });
  }

  put(piece: Piece): Piece | undefined {
    return write("localStorage", this.key(piece.id), piece) ? piece : undefined;
  }

  remove(id: string): void {
    write("localStorage", this.key(id));
  }

  private key(id: string): string {
    return `${this.tab}.own.${id}`;
  }

  private free(wanted: string, own = ""): string {
    const taken = this.list().flatMap(({ id, name }) => (id === own ? [] : name));
    const [, stem, ending] = /^([^]*?)(?: \d+)?(\.\w+|)$/.exec(wanted) ?? [];
    let name = wanted;
    for (let n = 2; [...taken, ...this.reserved].includes(name); n++)
      name = `${stem} ${n}${ending}`;
    return name;
  }
}
