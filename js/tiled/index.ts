export * from "./components.ts";
export { exportTiled, type TiledJson } from "./export.ts";
export type { ImportOptions, MissingFile } from "./files.ts";
export { type ImportResult, importTiled } from "./import.ts";
