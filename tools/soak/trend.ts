/** Whether a series of sizes has stopped growing, and the figures that say so. */
export interface Trend {
  /** The medians of the series' middle third and last third. The first third is for caches and the history to fill. */
  earlier: number;
  later: number;
  level: boolean;
}

/** Fewer samples than this show no trend. */
export const FEWEST_SAMPLES = 9;

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** A series is level if it grew by at most `tolerance`, as a share of its size. */
export function trendOf(series: number[], tolerance: number): Trend {
  const third = Math.floor(series.length / 3);
  const [earlier, later] = [median(series.slice(-2 * third, -third)), median(series.slice(-third))];
  return { earlier, later, level: series.length >= FEWEST_SAMPLES && later <= earlier * (1 + tolerance) };
}
