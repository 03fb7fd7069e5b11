// Runs the manual. The `js` blocks of a page run in order, as one module, against dist/.
//
//   world.size; // => 2                  asserts the value of an expression, or of a `const`
//   world.attach(0, C); // => throws dead-entity
//
// A value is JavaScript, in the scope of its statement. A typed array equals an array of the same numbers.
// A block whose fence says `js browser` cannot run in Node, and is left out.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const root = new URL("../../", import.meta.url);
const TESTED_ELSEWHERE = ["door.md", "go.md"];
const AsyncFunction = (async () => {}).constructor;

/** The page's lines, with all but its runnable code blanked, so that line numbers hold. */
function codeLines(page) {
  let language;
  return page.split("\n").map((line) => {
    const fence = /^\s*```(.*)/.exec(line);
    if (fence) language = language === undefined ? fence[1].trim() : undefined;
    return !fence && language === "js" ? line : "";
  });
}

function parses(source) {
  try {
    AsyncFunction(source);
    return true;
  } catch {
    return false;
  }
}

/** Code that runs a statement and checks the claim made of it on a line. */
function checking(statement, claim, line) {
  const code = /^throws (\S+)$/.exec(claim)?.[1];
  if (code) return `try { ${statement}; } catch (error) { $claims.equal(${line}, error.code ?? error, "${code}"); }`;
  const name = /^\s*(?:const|let) (\w+) =/.exec(statement)?.[1];
  return `${name ? `${statement}; ` : ""}$claims.equal(${line}, (${name ?? statement}), (${claim}));`;
}

/** Runs in the page's own process, and fails it unless the claim on each of these lines is reached and holds. */
function claimsOn(lines, assert) {
  const unmet = new Set(lines);
  process.on("exit", (status) => status || assert.ok(unmet.size === 0, `no such result on line ${[...unmet]}`));
  const plain = (value) => {
    if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value, plain);
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item)]));
  };
  return {
    equal(line, actual, expected) {
      assert.deepEqual({ line, value: plain(actual) }, { line, value: plain(expected) });
      unmet.delete(line);
    },
  };
}

function moduleOf(page) {
  const lines = codeLines(page);
  const claimed = [];
  for (const [end, text] of lines.entries()) {
    if (!text.includes("// =>")) continue;
    const [, last, claim] = /^(.*);\s*\/\/ => (.+)$/.exec(text) ?? assert.fail(`line ${end + 1} ends no statement`);
    const from = (start) => [...lines.slice(start, end), last].join("\n");
    const start = lines.findLastIndex((_, i) => i <= end && parses(from(i)));
    assert.ok(start >= 0, `line ${end + 1} ends no statement`);
    lines.splice(start, end - start + 1, ...checking(from(start), claim, end + 1).split("\n"));
    claimed.push(end + 1);
  }
  const claims = `(${claimsOn})([${claimed}], (await import("node:assert/strict")).default)`;
  return `const $claims = await $start(); ${lines.join("\n")}\nasync function $start() { return ${claims}; }`;
}

function run(page) {
  const options = { cwd: root, input: moduleOf(page), timeout: 120_000 };
  const { error, status, stderr } = spawnSync(process.execPath, ["--input-type=module"], options);
  assert.ifError(error);
  assert.ok(status === 0, `${stderr}`);
}

const manual = readdirSync(new URL("docs", root), { recursive: true })
  .filter((file) => file.endsWith(".md") && !TESTED_ELSEWHERE.includes(file))
  .map((file) => `docs/${file}`);

for (const file of ["README.md", ...manual]) {
  const page = readFileSync(new URL(file, root), "utf8");
  if (codeLines(page).some(Boolean)) test(`the examples in ${file} do what they say`, () => run(page));
}

const block = (code, language = "js") => `\`\`\`${language}\n${code}\n\`\`\`\n`;

test("blocks share a scope, and one marked for the browser is left out", () => {
  const first = block("const a = Float32Array.of(1, 2); // => [1, 2]");
  run(first + block("document.title;", "js browser") + block("a\n  .map((x) => x * 2)\n  .at(-1); // => 4"));
});

test("a false claim fails its page", () => {
  assert.throws(() => run(block("1 + 1; // => 3")), /line: 2/);
  assert.throws(() => run(block("1 + 1; // => throws limit")), /no such result on line 2/);
  assert.throws(() => run(block("null.x; // => throws limit")), /TypeError/);
  assert.throws(() => run(block("for (const x of []) {\n  x; // => 1\n}")), /no such result on line 3/);
  assert.throws(() => run(block("1 + 1 // => 2")), /line 2 ends no statement/);
});
