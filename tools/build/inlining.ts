// A call costs more in Go's WebAssembly than most of these functions' work, and the compiler inlines only tiny ones
// unless a profile calls them hot. So the build writes a profile, in the compiler's own text format, from this table.
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";

const MODULE = "github.com/plinth-ecs/plinth";

const world = (...names: string[]) => names.map((name) => `ecs/world.${name}`);
const ecs = (...names: string[]) => names.map((name) => `ecs.${name}`);

/** The functions into which the hot ones are inlined. */
export const callers = [
  ...["spawn", "despawn", "attach", "detach", "touch", "relate", "unrelate"].map((name) => `wasm/hot.${name}`),
  ...world("(*Recorder).BeforeWrite", "(*Edges).appendEnds", "(*matches).addPart"),
  ...world("(*propagation).readLocals", "(*propagation).plan"),
  ...ecs("appendLater"),
];

/** The hot functions. */
export const callees = [
  ...world("(*World).Spawn", "(*World).Despawn", "(*World).AttachRecord", "(*World).Detach", "(*World).Touch"),
  ...world("(*Component).put", "(*Column).remove", "(*Column).touch", "(*Column).Has", "(*poses).setLocal"),
  ...world("(*World).RelateRecord", "(*World).Unrelate", "(*Edges).makeWay", "(*Edges).insert", "(*Edges).erase"),
  ...world("(*cells).copyRow", "(*Edges).appendNeighbours", "(*matches).add", "(*matches).addListed"),
  ...ecs("(*Entities).Spawn", "(*Entities).Despawn", "(*Set).Add", "(*Set).Remove", "(*stamps).settle", "after"),
  ...ecs(...["Ensure", "Row", "EraseRow"].map((name) => `(*RelationTable[go.shape.uint64]).${name}`)),
];

/** A call is known by its line less its caller's first, which after inlining may be lines of two files. */
const FURTHEST_LINE = 500;

function hotProfile(): string {
  const edge = (caller: string, callee: string, line: number) =>
    `${MODULE}/${caller}\n${MODULE}/${callee}\n${line} 1\n`;
  const lines = Array.from({ length: 2 * FURTHEST_LINE }, (_, i) => i - FURTHEST_LINE);
  const sites = callers.flatMap((caller) => lines.map((line) => edge(caller, callees[0], line)));
  return ["GO PREPROFILE V1\n", ...sites, ...callees.map((callee) => edge(callers[0], callee, FURTHEST_LINE))].join("");
}

/** Writes the profile, and returns the flag of `go build` that uses it. */
export function inliningFlag(): string {
  const profile = hotProfile();
  // Go's build cache sees the file's name and not its content.
  const path = resolve(`.cache/profile-${createHash("sha256").update(profile).digest("hex").slice(0, 12)}`);
  writeFileSync(path, profile);
  return `-gcflags=${MODULE}/...='-pgoprofile=${path}' -d=pgoinlinecdfthreshold=100,pgoinlinebudget=4000`;
}
