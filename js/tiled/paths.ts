const URL_SCHEME = /^[a-z][a-z\d+.-]+:/i;
const ROOT = /^(?:[a-z]:\/|\/\/?)/i;

/** Resolves a path that the file `from` holds, to one relative to the map. URLs and absolute paths stay so. */
export function resolve(from: string, path: string): string {
  if (path === "" || URL_SCHEME.test(path)) return path;
  const own = path.replaceAll("\\", "/");
  const whole = ROOT.test(own) ? own : from.slice(0, from.lastIndexOf("/") + 1) + own;
  if (URL_SCHEME.test(whole)) return whole;
  const root = ROOT.exec(whole)?.[0] ?? "";
  const parts: string[] = [];
  for (const part of whole.slice(root.length).split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return root + parts.join("/") || ".";
}

/** A file's name without its folder and extension. */
export const stem = (path: string): string => path.slice(path.lastIndexOf("/") + 1).replace(/\.[^.]*$/, "");
