import { SaxesParser } from "saxes";
import { broken, deeper } from "./check.ts";

/** An element of an XML document. */
export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  text: string;
  /** The gids of the `<tile>` elements with which tile data starts, which are not among the children. */
  gids?: number[];
}

const TILE_DATA = /<data>|<chunk [^<>]*>/g;
const PLAIN_TILE = /[ \t\r\n]*<tile(?: gid="\d+")? ?\/>/y;

/** Parses a document. Only XML's own five entities are known, so none that a DOCTYPE declares is ever expanded. */
export function parseXml(text: string): XmlElement {
  const open: XmlElement[] = [{ name: "", attributes: {}, children: [], text: "" }];
  let current = open[0];
  let openedAt = -1;
  let skipped = 0;
  const parser = new SaxesParser();
  const addText = (more: string) => {
    current.text += more;
  };
  parser.on("error", (error) => {
    throw broken(`not well-formed XML: ${error.message}`);
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("opentag", ({ name, attributes, isSelfClosing }) => {
    deeper(open.length);
    const element = { name, attributes, children: [], text: "" };
    current.children.push(element);
    open.push(element);
    current = element;
    if (!isSelfClosing) openedAt = parser.position + skipped;
  });
  parser.on("closetag", () => {
    open.pop();
    current = open[open.length - 1];
  });

  // The oldest encoding has an element for each tile. Where the parser confirms that such data has just begun,
  // the plain ones are read here, several times faster.
  let done = 0;
  for (const match of text.matchAll(TILE_DATA)) {
    const end = match.index + match[0].length;
    parser.write(text.slice(done, end));
    done = end;
    if (openedAt !== end) continue;
    current.gids = [];
    for (PLAIN_TILE.lastIndex = done; PLAIN_TILE.test(text);) {
      let gid = 0;
      for (; done < PLAIN_TILE.lastIndex; done++) {
        const code = text.charCodeAt(done);
        if (code === 10) parser.line++;
        else if (code >= 48 && code <= 57) gid = gid * 10 + code - 48;
      }
      current.gids.push(gid);
    }
    skipped += done - end;
  }
  parser.write(text.slice(done)).close();
  return open[0].children[0];
}
