// tsc writes a declaration for everything in js/. The package gets those that its entry points lead to.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as ast from "typescript/ast";
import { API } from "typescript/sync";

/** Declaration files by path: their text. */
export type Declarations = Map<string, string>;

type Named = ast.Node & { name?: ast.Node };

const nameOf = (node: ast.Node) => (node as Named).name?.getText();

function childrenOf(node: ast.Node): ast.Node[] {
  const children: ast.Node[] = [];
  node.forEachChild((child) => void children.push(child));
  return children;
}

/** The parts of a statement that each give the file a name. */
function partsOf(statement: ast.Node): readonly ast.Node[] {
  if (ast.isVariableStatement(statement)) return statement.declarationList.declarations;
  const clause = ast.isImportDeclaration(statement)
    ? statement.importClause?.namedBindings
    : ast.isExportDeclaration(statement) && statement.exportClause;
  return clause && (ast.isNamedImports(clause) || ast.isNamedExports(clause)) ? clause.elements : [statement];
}

const specifierOf = (statement: ast.Node) => (statement as ast.ExportDeclaration).moduleSpecifier?.getText();

const isStar = (statement: ast.Node) => ast.isExportDeclaration(statement) && !statement.exportClause;

/** The declaration file that a quoted specifier names. For another package, there is none at that path. */
const resolve = (path: string, specifier: string) =>
  join(dirname(path), specifier.slice(1, -1).replace(/\.tsx?$/, ".d.ts"));

/** Finds the nodes that some entry points lead to, and which of them the entry points export. */
function reach(files: Map<string, ast.SourceFile>, entries: string[]) {
  const kept = new Set<ast.Node>();
  const exported = new Set<ast.Node>();

  const statementsOf = (path: string) => files.get(path)?.statements ?? [];

  function keep(path: string, name: string | undefined, isPublic = false): void {
    for (const statement of statementsOf(path)) {
      const specifier = specifierOf(statement);
      if (specifier && isStar(statement)) {
        kept.add(statement);
        keep(resolve(path, specifier), name, isPublic);
        continue;
      }
      for (const part of partsOf(statement)) {
        if (nameOf(part) !== name || (isPublic ? exported : kept).has(part)) continue;
        kept.add(part);
        if (isPublic) exported.add(part);
        const original = (part as ast.ExportSpecifier).propertyName?.getText() ?? name;
        if (specifier) keep(resolve(path, specifier), original, isPublic);
        else if (ast.isExportSpecifier(part)) keep(path, original, isPublic);
        else follow(path, part);
      }
    }
  }

  function follow(path: string, node: ast.Node): void {
    if (ast.isIdentifier(node)) keep(path, node.text);
    if (ast.isImportTypeNode(node) && node.qualifier)
      keep(resolve(path, node.argument.getText()), node.qualifier.getText());
    for (const child of childrenOf(node)) {
      if (child !== (node as Named).name || !ast.isIdentifier(child)) follow(path, child);
    }
  }

  function exportsOf(path: string): (string | undefined)[] {
    return statementsOf(path)
      .filter((statement) => statement.getText().startsWith("export"))
      .flatMap((statement) =>
        isStar(statement) ? exportsOf(resolve(path, `${specifierOf(statement)}`)) : partsOf(statement).map(nameOf),
      );
  }

  for (const path of entries) for (const name of exportsOf(path)) keep(path, name, true);
  return { kept, exported };
}

/** A statement's text with only the kept names, or "" if it has none. */
function print(statement: ast.Node, kept: Set<ast.Node>): string {
  const parts = partsOf(statement).filter((part) => kept.has(part));
  if (parts.length === 0) return "";
  const text = statement.getFullText();
  const names = `{ ${parts.map((part) => part.getText()).join(", ")} }`;
  return specifierOf(statement) ? text.replace(/\{[^{}]*\}(?= from)/, names) : text;
}

const hasComment = (node: ast.Node) => /^\s*\/\*\*/.test(node.getFullText());

/** The names in a kept declaration that need a doc comment and lack one: its own if exported, and its members'. */
function undocumentedIn(part: ast.Node, isPublic: boolean): string[] {
  if (ast.isImportSpecifier(part) || ast.isExportSpecifier(part) || isStar(part)) return [];
  const statement = ast.isVariableDeclaration(part) ? part.parent.parent : part;
  const { type } = part as ast.VariableDeclaration;
  const holder = isPublic && type && ast.isTypeLiteralNode(type) && !ast.isFunctionDeclaration(part) ? type : part;
  const members = ((holder as ast.InterfaceDeclaration).members ?? []).filter(
    // A setter shares its getter's comment.
    (member) => nameOf(member) && !/^(#|private |set )/.test(member.getText()),
  );
  return [
    ...(isPublic && !hasComment(statement) ? [`${nameOf(part)}`] : []),
    ...members.filter((member) => !hasComment(member)).map((member) => `${nameOf(part)}.${nameOf(member)}`),
  ];
}

/** Returns what the entry points need of some declaration files, and the public names that lack a doc comment. */
export function prune(all: Declarations, entries: string[]): { needed: Declarations; undocumented: string[] } {
  const api = new API();
  try {
    const files = new Map([...all].map(([path, text]) => [path, api.createSourceFile(`/${path}`, text).sourceFile]));
    const { kept, exported } = reach(files, entries);
    const needed: Declarations = new Map();
    for (const [path, { statements }] of files) {
      const text = statements.map((statement) => print(statement, kept)).join("");
      // Without `export {}`, a declaration file exports even the names that it does not mark.
      if (text) needed.set(path, `${text.replace(/("\.[^"\n]*)\.tsx?"/g, '$1.js"').trim()}\nexport {};\n`);
    }
    return { needed, undocumented: [...kept].flatMap((part) => undocumentedIn(part, exported.has(part))) };
  } finally {
    api.close();
  }
}

const declarationsIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".d.ts"));

/** Prunes tsc's output in a folder, for the entry points in package.json. */
export function pruneFolder(folder: string): ReturnType<typeof prune> {
  const targets: { types?: string }[] = Object.values(JSON.parse(readFileSync("package.json", "utf8")).exports);
  const entries = targets.flatMap(({ types }) => types?.replace("./dist/", "") ?? []);
  return prune(
    new Map(declarationsIn(folder).map((path) => [path, readFileSync(join(folder, path), "utf8")])),
    entries,
  );
}

/** Replaces the declarations in dist/ with the needed ones from a folder. */
export function buildDeclarations(folder: string): void {
  const { needed } = pruneFolder(folder);
  for (const path of declarationsIn("dist")) rmSync(`dist/${path}`);
  for (const [path, text] of needed) {
    mkdirSync(dirname(`dist/${path}`), { recursive: true });
    writeFileSync(`dist/${path}`, text);
  }
}

/** Throws if a public name among a folder's declarations has no doc comment. */
export function checkComments(folder: string): void {
  const { undocumented } = pruneFolder(folder);
  if (undocumented.length > 0) throw new Error(`these public names need a doc comment: ${undocumented.join(", ")}`);
}
