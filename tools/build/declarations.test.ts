import assert from "node:assert/strict";
import { test } from "node:test";
import { prune } from "./declarations.ts";

const pruned = (files: Record<string, string>) => prune(new Map(Object.entries(files)), ["index.d.ts"]);

test("only what the entry point leads to is kept", () => {
  const { needed } = pruned({
    "index.d.ts": 'export { type Door as Gate } from "./parts/door.ts";',
    "parts/door.d.ts": [
      'import type { Hinge, Key as Pass } from "../key.ts";',
      'import type { Secret } from "./secret.ts";',
      'export interface Door { key: Pass; lock: import("../lock.ts").Lock; oil(): void }',
      "export declare function oil(hinge: Hinge, secret: Secret): void;",
    ].join("\n"),
    "parts/secret.d.ts": "export type Secret = 1;",
    "key.d.ts": "export type Hinge = 2;\nexport type Key = Door;\ntype Door = Key[];",
    "lock.d.ts": "export type Lock = 3;",
  });
  assert.deepEqual(Object.fromEntries([...needed].map(([path, text]) => [path, text.split("\n").slice(0, -2)])), {
    "index.d.ts": ['export { type Door as Gate } from "./parts/door.js";'],
    "parts/door.d.ts": [
      'import type { Key as Pass } from "../key.js";',
      'export interface Door { key: Pass; lock: import("../lock.js").Lock; oil(): void }',
    ],
    "key.d.ts": ["export type Key = Door;", "type Door = Key[];"],
    "lock.d.ts": ["export type Lock = 3;"],
  });
});

test("exports and their members need doc comments, inherited members too", () => {
  const { undocumented } = pruned({
    "index.d.ts": 'export * from "./all.ts";',
    "all.d.ts": 'export { bare, told, t, World } from "./world.ts";',
    "world.d.ts": `
      export declare function bare(): void;
      /** Told. */
      export declare function told(): void;
      export declare function internal(): void;
      /** Types. */
      export declare const t: {
        /** A byte. */
        u8: number;
        f32: number;
      };
      declare class Store {
        #private;
        size: number;
      }
      /** A world. */
      export declare class World extends Store {
        /** Saves. */
        save(): void;
        load(): void;
      }`,
  });
  assert.deepEqual(undocumented.sort(), ["Store.size", "World.load", "bare", "t.f32"]);
});
