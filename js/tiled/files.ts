// The files that make up a map.
import { at, broken, type Source, source, tooMuch, unexpected } from "./check.ts";
import { convert } from "./tmx.ts";
import { parseXml } from "./xml.ts";

/** How `importTiled` reaches the files that a map names. Paths are normalised, and relative to the map. */
export interface ImportOptions {
  /** The text of a tileset or a template. For a missing file it throws, rejects or gives `undefined`. */
  readFile?(path: string): string | undefined | Promise<string | undefined>;
  /** Whether an image is there. Without it, no image is reported missing. */
  exists?(path: string): boolean | Promise<boolean>;
  /** Hears how much of the work is done, from 0 to 1. The import waits for a promise that it returns. */
  onProgress?(fraction: number): unknown;
}

/** A file that a map names, and that is not there. */
export interface MissingFile {
  /** What the file was to hold. */
  kind: "tileset" | "template" | "image";
  /** Its path, relative to the map. */
  path: string;
}

const MAX_TEXT = 2 ** 28;
const AT_ONCE = 16;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw broken(`not valid JSON: ${(error as Error).message.replace(/\s+/g, " ")}`);
  }
}

/** Parses a file in either format, to the shape of Tiled's JSON. */
export function parseFile(text: unknown, kind: "map" | "tileset" | "template"): Source {
  if (typeof text !== "string") throw unexpected(`the ${kind}`, "text", text);
  if (text.length > MAX_TEXT) throw tooMuch(`a file may have ${MAX_TEXT} characters`);
  const content = text.trimStart();
  if (content.startsWith("<")) {
    const root = parseXml(content);
    if (root.name !== kind) throw broken(`expected a <${kind}>, found <${root.name}>`);
    return convert(root);
  }
  if (!content.startsWith("{"))
    throw broken(content ? "the file is neither XML nor a JSON object" : "the file is empty");
  const document = source(`the ${kind}`, parseJson(content));
  if ((document.type ?? kind) !== kind) throw unexpected("type", `"${kind}"`, document.type);
  return document;
}

/** Asks about each path, a few at a time so as not to run out of file handles. A failure counts as `undefined`. */
async function askEach<Answer>(paths: string[], ask: (path: string) => Answer | Promise<Answer>) {
  const answers: (Answer | undefined)[] = [];
  for (let i = 0; i < paths.length; i += AT_ONCE) {
    const results = await Promise.allSettled(paths.slice(i, i + AT_ONCE).map(async (path) => ask(path)));
    for (const result of results) answers.push(result.status === "fulfilled" ? result.value : undefined);
  }
  return answers;
}

/** Reads each file once, and notes those that are missing. */
export class Files {
  readonly missing: MissingFile[] = [];

  constructor(private readonly options: ImportOptions) {}

  /** The parsed files by path, with `undefined` for the missing. */
  async read(kind: "tileset" | "template", wanted: Iterable<string>): Promise<Map<string, Source | undefined>> {
    const paths = [...new Set(wanted)];
    const texts = await askEach(paths, (path) => this.options.readFile?.(path));
    return new Map(
      paths.map((path, i) => {
        if (texts[i] != null) return [path, at(path, () => parseFile(texts[i], kind))];
        this.missing.push({ kind, path });
        return [path, undefined];
      }),
    );
  }

  async checkImages(paths: string[]): Promise<void> {
    if (!this.options.exists) return;
    const found = await askEach(paths, (path) => path.startsWith("data:") || this.options.exists?.(path));
    for (const [i, path] of paths.entries()) if (!found[i]) this.missing.push({ kind: "image", path });
  }
}
