export * from "./components.ts";
