// A tiny editor for the storage tests. Importing it puts its parts, and the storage API, on the global object.
import { component, createWorld, loadWorld, Transient, t } from "plinth-ecs";
import * as storage from "plinth-ecs/storage";

const Note = component("Note", { text: t.string });
const Selected = component("Selected", {}, { save: false });
const textsOf = (world) => Array.from(world.query(Note), ([, note]) => note.text);

Object.assign(globalThis, storage, {
  Note,
  Selected,
  Transient,
  component,
  createWorld,
  t,
  /** Options under which only flush, pause and hiding save. */
  never: { delay: 1e9 },

  async start(options, key = "level") {
    globalThis.world = await createWorld();
    await storage.loadDocument(world, key, { types: [Note] });
    globalThis.saver = storage.autosave(world, key, options);
  },

  add: (text) => world.transact("Add", () => world.spawn(Note({ text }))),
  texts: () => textsOf(world),

  async stored(key = "level") {
    const found = await storage.readDocument(key);
    return found ? textsOf(await loadWorld(found.bytes)) : null;
  },

  keys: async () => (await storage.listDocuments()).map(({ key }) => key),
  revision: async () => (await storage.readDocument("level")).revision,
  sleep: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),

  async until(status) {
    while (saver.state.status !== status) await sleep(5);
  },

  /** Text that storage cannot compress. */
  noise: (length) => Array.from({ length: length / 8 }, () => Math.random().toFixed(8).slice(2)).join(""),

  same(got, want) {
    if (JSON.stringify(got) !== JSON.stringify(want))
      throw new Error(`got ${JSON.stringify(got)}, want ${JSON.stringify(want)}`);
  },

  /** The code of the error that a call ends in. */
  refusal: (call) =>
    Promise.try(call).then(
      () => "none",
      (error) => error.code ?? `${error}`,
    ),
});
