/** The latest rows of a run, in a fixed amount of memory. The first column is the time. */
export class History {
  /** Changes whenever the rows do. */
  version = 0;
  private readonly columns: Float64Array[];
  private length = 0;

  constructor(
    readonly names: string[],
    private readonly capacity = 8192,
  ) {
    // Twice the room keeps the rows contiguous, at the price of one move for each `capacity` rows.
    this.columns = names.map(() => new Float64Array(2 * capacity));
  }

  clear(): void {
    this.length = 0;
    this.version++;
  }

  /** Takes whole rows, one after another. */
  append(rows: ArrayLike<number>): void {
    const { columns, capacity } = this;
    for (let at = 0; at < rows.length; at += columns.length) {
      if (this.length === 2 * capacity) {
        for (const column of columns) column.copyWithin(0, capacity);
        this.length = capacity;
      }
      for (let i = 0; i < columns.length; i++) columns[i][this.length] = rows[at + i];
      this.length++;
    }
    if (rows.length > 0) this.version++;
  }

  /** A view of a column over the last `span` seconds, good until the next `append`. */
  column(name: string, span = Infinity): Float64Array {
    const times = this.columns[0];
    const from = times[this.length - 1] - span;
    let [low, high] = [Math.max(0, this.length - this.capacity), this.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (times[middle] < from) low = middle + 1;
      else high = middle;
    }
    return this.columns[this.names.indexOf(name)].subarray(low, this.length);
  }

  latest(name: string): number {
    return this.columns[this.names.indexOf(name)][this.length - 1] ?? 0;
  }
}
