/** The files in js/test that cannot run in a browser, and why. Every other one must. */
export const NODE_ONLY: Record<string, string> = {
  "bundling.test.js": "runs a bundler",
  "collection.test.js": "calls the engine's collector",
  "docs.test.js": "runs each page of the manual as a Node program",
  "types.test.js": "runs the TypeScript compiler",
};
