// Getting files from the user, and giving them back.

/** A file, and its path among those that came with it. */
export interface Given {
  path: string;
  file: File;
}

/** More than any game's asset folder, and few enough to list at once. */
const MOST_FILES = 50_000;

export function pickFiles(folder: boolean): Promise<Given[]> {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: folder,
  });
  input.click();
  return new Promise((resolve) => {
    input.oncancel = () => resolve([]);
    input.onchange = () =>
      resolve([...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
  });
}

/** The dropped files, and those in dropped folders at any depth. */
export async function droppedFiles(transfer: DataTransfer): Promise<Given[]> {
  const given: Given[] = [];
  const pending: FileSystemEntry[] = [];
  for (const item of transfer.items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) pending.push(entry);
    else if (file) given.push({ path: file.name, file });
  }
  for (const entry of pending) {
    if (pending.length > MOST_FILES) throw new Error(`The folder has over ${MOST_FILES.toLocaleString("en")} files.`);
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      given.push({ path: entry.fullPath.slice(1), file });
    } else if (!entry.name.startsWith(".")) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      for (let entries = await next(); entries.length > 0; entries = await next()) pending.push(...entries);
    }
  }
  return given;
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** Returns the function that finds the file which a path, relative to `from`, names. */
export function finder(files: readonly Given[], from: Given): (path: string) => File | undefined {
  const byPath = new Map(files.map(({ path, file }) => [path, file]));
  // A picker gives names without folders, so there a name alone has to do.
  const flat = files.every(({ path }) => !path.includes("/"));
  return (path) => {
    const parts = from.path.split("/").slice(0, -1);
    for (const part of path.split("/")) {
      if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
      else if (part !== ".") parts.push(part);
    }
    return byPath.get(flat ? baseName(path) : parts.join("/"));
  };
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
