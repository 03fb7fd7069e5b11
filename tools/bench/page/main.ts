export * from "./footprint.ts";
export { Timer } from "./timer.ts";
