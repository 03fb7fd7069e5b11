import { type BaseRecord, createRecordType, type RecordId, Store, StoreSchema } from "@tldraw/store";
import { type Point, startingValues } from "../page/data.ts";
import { filled, rehearse, several, shapes } from "../page/shapes.ts";

/** An entity's Position. */
export interface Placed extends BaseRecord<"position", RecordId<Placed>>, Point {}

function storeOf(name: string) {
  const type = createRecordType<Placed>(name as "position", { scope: "document" });
  return {
    type,
    store: new Store<Placed>({ schema: StoreSchema.create({ [name]: type } as never), props: undefined }),
  };
}

/** A store with a record for each of `n` entities, and no validator or listener. */
export function tldrawScene(n: number) {
  const others = shapes.map((shape) => {
    const { type, store } = storeOf(shape.name);
    return { store, residents: several(() => type.create(filled(shape, 1) as never)) };
  });
  rehearse(others, ({ store, residents }) => store.put(residents.map((record) => ({ ...record }))));
  const { type, store } = storeOf("position");
  const { x, y, vx, vy } = startingValues(n);
  const ids = Array.from(x, (_, i) => type.createId(`${i}`));
  store.put(ids.map((id, i) => ({ id, typeName: "position", x: x[i], y: y[i] })));
  const position = (e: number) => store.unsafeGetWithoutCapture(ids[e]) as Placed;
  return { store, entities: Array.from(ids.keys()), position, velocity: (e: number) => ({ x: vx[e], y: vy[e] }) };
}
