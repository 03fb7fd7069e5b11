/** How long one kind of work took, in milliseconds. */
export interface Timing {
  name: string;
  count: number;
  median: number;
  /** The 99.9th percentile. */
  rare: number;
  slowest: number;
}

// Times are counted in buckets 2% apart, from a microsecond up, so that a long run takes no more memory.
const SMALLEST = 0.001;
const STEP = 1.02;
const BUCKETS = 1000;

/** Times named pieces of work. */
export class Stopwatch {
  readonly #tallies = new Map<string, { buckets: Uint32Array; count: number; slowest: number }>();

  time<Result>(name: string, work: () => Result): Result {
    const start = performance.now();
    const result = work();
    this.add(name, performance.now() - start);
    return result;
  }

  async timeAsync<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const start = performance.now();
    const result = await work();
    this.add(name, performance.now() - start);
    return result;
  }

  add(name: string, milliseconds: number): void {
    let tally = this.#tallies.get(name);
    if (!tally) {
      tally = { buckets: new Uint32Array(BUCKETS), count: 0, slowest: 0 };
      this.#tallies.set(name, tally);
    }
    const bucket = Math.ceil(Math.log(Math.max(milliseconds / SMALLEST, 1)) / Math.log(STEP));
    tally.buckets[Math.min(bucket, BUCKETS - 1)]++;
    tally.count++;
    tally.slowest = Math.max(tally.slowest, milliseconds);
  }

  /** Every name's timing, the slowest first. */
  timings(): Timing[] {
    return Array.from(this.#tallies, ([name, { buckets, count, slowest }]) => {
      const percentile = (share: number) => {
        let bucket = 0;
        for (let seen = buckets[0]; seen < share * count; seen += buckets[bucket]) bucket++;
        return Math.min(SMALLEST * STEP ** bucket, slowest);
      };
      return { name, count, median: percentile(0.5), rare: percentile(0.999), slowest };
    }).sort((a, b) => b.slowest - a.slowest);
  }
}
