import { count, figure } from "../bench/figures.ts";
import { operations } from "./page/operations.ts";
import { CALLS } from "./page/scene.ts";

/** The time of one operation's run, for one entrant in one world. */
export interface Timing {
  operation: string;
  shape: string;
  size: number;
  entrant: string;
  milliseconds: number;
}

const PEERS = ["bitecs", "koota"];
const FRAME_MS = 8;
const SHOWN = 25;

/** Nanoseconds for a call, an entity or a run, as the operation counts. */
export function unitCost({ operation, size, milliseconds }: Timing): number {
  return (milliseconds * 1e6) / { call: CALLS, entity: size, run: 1 }[operations[operation].per];
}

/** A finding: how bad it is, and the figures that show it. */
type Finding = [score: number, figures: string];

/** Lists each operation and entrant by its worst world, worst first. */
function section(title: string, timings: Timing[], judge: (timing: Timing) => Finding | undefined): string[] {
  const found = timings.flatMap((timing) => {
    const finding = judge(timing);
    return finding ? [{ ...timing, score: finding[0], figures: finding[1] }] : [];
  });
  const worlds = new Map<string, typeof found>();
  for (const one of found.sort((a, b) => b.score - a.score)) {
    const key = `${one.operation} (${one.entrant})`;
    worlds.set(key, [...(worlds.get(key) ?? []), one]);
  }
  const lines = [...worlds].slice(0, SHOWN).map(([key, [{ shape, size, figures }, ...rest]]) => {
    const others = [...new Set(rest.map((other) => other.shape))].filter((other) => other !== shape);
    const also = others.length > 0 ? `; also ${others.join(", ")}` : "";
    return `  ${key.padEnd(24)} ${shape.padEnd(8)} ${count(size).padStart(9)}  ${figures}${also}`;
  });
  return lines.length > 0 ? ["", title, ...lines] : [];
}

/** The lines of the ranking. */
export function ranking(timings: Timing[]): string[] {
  const like = (timing: Timing, changes: Partial<Timing>) => {
    const wanted = { ...timing, ...changes };
    return timings.find((other) =>
      (["operation", "shape", "size", "entrant"] as const).every((key) => other[key] === wanted[key]),
    );
  };
  const against = (timing: Timing, other: Timing | undefined, name: string, least: number): Finding | undefined => {
    if (!other) return undefined;
    const [own, theirs] = [unitCost(timing), unitCost(other)];
    return own > least * theirs
      ? [own / theirs, `${figure(own / theirs)}×: ${figure(own)} ns, ${name} ${figure(theirs)}`]
      : undefined;
  };
  const behindPeers = (timing: Timing) => {
    const [best] = PEERS.flatMap((entrant) => like(timing, { entrant }) ?? []).sort(
      (a, b) => a.milliseconds - b.milliseconds,
    );
    return against(timing, best, best?.entrant, 1);
  };
  const ours = timings.filter(({ entrant }) => !PEERS.includes(entrant));
  const of = (name: string) => ours.filter(({ entrant }) => entrant === name);
  const smallest = Math.min(...timings.map(({ size }) => size));
  return [
    ...section("The wrapper is slower than the best peer", of("wrapper"), behindPeers),
    ...section("The door is slower than the best peer", of("door"), behindPeers),
    ...section("The unit cost grows with the world", ours, (timing) =>
      against(timing, like(timing, { size: smallest }), `at ${count(smallest)}`, 3),
    ),
    ...section(`One call takes over ${FRAME_MS} ms at 100,000`, ours, ({ operation, size, milliseconds }) => {
      const stalls = size === 100_000 && operations[operation].per !== "call" && milliseconds > FRAME_MS;
      return stalls ? [milliseconds, `${figure(milliseconds)} ms`] : undefined;
    }),
    ...section("A step and a subscriber cost most", [...of("wrapper+"), ...of("door+")], (timing) =>
      against(timing, like(timing, { entrant: timing.entrant.slice(0, -1) }), "without", 3),
    ),
  ];
}
