// Builds one part of the package. The Makefile decides which parts are out of date.
import { mkdirSync, writeFileSync } from "node:fs";
import { buildDeclarations, checkComments } from "./declarations.ts";
import { buildBinary, toolchainFile } from "./go.ts";
import { buildSite } from "./site.ts";
import { buildWrapper } from "./wrapper.ts";

const steps: Record<string, (path: string) => void | Promise<void>> = {
  binary: (outfile) => buildBinary(outfile, { names: false }),
  "named-binary": (outfile) => buildBinary(outfile, { names: true }),
  wrapper: buildWrapper,
  declarations: buildDeclarations,
  comments: checkComments,
  site: buildSite,
  glue(outfile) {
    writeFileSync("dist/LICENSE.go.txt", toolchainFile("LICENSE"));
    writeFileSync(outfile, toolchainFile("lib/wasm/wasm_exec.js"));
  },
};

const [step, path] = process.argv.slice(2);
try {
  mkdirSync("dist", { recursive: true });
  await steps[step](path);
} catch (error) {
  // The compiler has already printed the details; a stack trace would bury them.
  console.error((error as Error).message.split("\n")[0]);
  process.exit(1);
}
