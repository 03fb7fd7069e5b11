import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { inliningFlag } from "./inlining.ts";
import { shrink } from "./shrink.ts";
import { checkedRelease } from "./symbols.ts";

/** Runs `go` with the target that the Makefile sets, and returns what it printed. */
export function go(...args: string[]): string {
  if (process.env.GOOS !== "js") throw new Error("the Makefile chooses Go's target: run `make build`");
  return execFileSync("go", args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

/** Reads a file of Go's installation. Go's glue works only with binaries of its own release. */
export function toolchainFile(path: string): string {
  return readFileSync(`${go("env", "GOROOT").trim()}/${path}`, "utf8");
}

/** Hashes the binary's sources. The wrapper refuses a binary whose id differs from its own. */
export function buildId(): string {
  const sources = ["ecs", "internal", "wasm"]
    .flatMap((root) => readdirSync(root, { recursive: true, encoding: "utf8" }).map((path) => `${root}/${path}`))
    .filter((path) => /(?<!_test)\.(go|s|h)$/.test(path))
    .sort();
  const hash = createHash("sha256").update(go("env", "GOVERSION"));
  for (const path of sources) hash.update(`\0${path}\0`).update(readFileSync(path));
  return hash.digest("hex").slice(0, 12);
}

/** Compiles the module. Only a profiler or a debugger wants `names`, which also keeps lines in stack traces. */
export function buildBinary(outfile: string, { names }: { names: boolean }): void {
  const release = go("env", "GOVERSION").trim();
  if (!release.startsWith(checkedRelease)) {
    throw new Error(`build with GOTOOLCHAIN=${checkedRelease}5, or check tools/build/symbols.ts against ${release}`);
  }
  const linked = `.cache/linked-${process.pid}.wasm`;
  const flags = ["-trimpath", "-buildvcs=false", inliningFlag(), `-ldflags=-X main.build=${buildId()}`];
  go("build", ...flags, "-o", linked, "./wasm");
  const module = readFileSync(linked);
  rmSync(linked);
  writeFileSync(outfile, shrink(module, { strip: !names }));
}
