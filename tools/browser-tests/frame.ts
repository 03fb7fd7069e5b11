// Runs one file of tests, which imports this module in place of node:test.
import type { FileReport } from "./report.ts";

/** The part of Node's test context that the tests use. */
interface Context {
  diagnostic(note: string): void;
  after(cleanUp: () => unknown): void;
}

type Body = (context: Context) => unknown;

const tests: [name: string, body: Body][] = [];
const file = new URLSearchParams(location.search).get("file") as string;
const report: FileReport = { file, passed: 0, failures: [], notes: [], seconds: 0 };

/** Adds a test. They run in order, once the file has loaded. */
export function test(name: string, body: Body): void {
  tests.push([name, body]);
}

function fail(name: string, error: unknown): void {
  // Only Chromium starts a stack with the message.
  const { message = "", stack = "" } = Object(error);
  const complete = stack !== "" && stack.includes(message);
  report.failures.push(`${name}\n${complete ? stack : `${String(error)}\n${stack}`}`);
}

async function runTest(body: Body): Promise<void> {
  const cleanUps: (() => unknown)[] = [];
  try {
    await body({ diagnostic: (note) => report.notes.push(note), after: (cleanUp) => cleanUps.push(cleanUp) });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

async function runFile(): Promise<void> {
  await import(`${location.origin}/js/test/${file}`);
  if (tests.length === 0) throw new Error("it has no tests");
  for (const [name, body] of tests) {
    await runTest(body).then(
      () => report.passed++,
      (error) => fail(name, error),
    );
    // A rejection that nothing handles is reported in a later task.
    await new Promise((resolve) => setTimeout(resolve));
  }
}

addEventListener("error", ({ error }) => fail("an uncaught exception", error));
addEventListener("unhandledrejection", ({ reason }) => fail("an unhandled rejection", reason));

// The file imports this module, so awaiting it here would never end.
runFile()
  .catch((error) => fail("loading the file", error))
  .then(() => parent.postMessage({ ...report, seconds: performance.now() / 1000 }));
