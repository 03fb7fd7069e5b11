import { createWorld, hasComponent } from "bitecs";
import { createSnapshotDeserializer, createSnapshotSerializer } from "bitecs/serialization";
import { loadWorld, type World } from "plinth-ecs";
import { bitecsScene } from "../libraries/bitecs.ts";
import { pointAt, pointColumns } from "../libraries/columns.ts";
import { plinthScene } from "../libraries/plinth.ts";
import type { Case } from "../page/case.ts";
import { expectStartingValues, startingValues } from "../page/data.ts";

/** More than bitecs writes for an entity with both components. */
const BITECS_BYTES = 64;

export default {
  work: "save, load as a new world",
  target: 20,
  per: "entity",
  async plinth(n) {
    const { world, entities, Position, Velocity } = await plinthScene(n);
    let loaded: World | undefined;
    return {
      async run() {
        loaded?.dispose();
        loaded = await loadWorld(world.save(), { types: [Position, Velocity] });
      },
      check: () =>
        expectStartingValues({
          entities,
          position: (e) => loaded?.get(e, Position),
          velocity: (e) => loaded?.get(e, Velocity),
        }),
    };
  },
  peers: {
    // Plain objects, which are a world as they are parsed.
    json(n) {
      const { x, y, vx, vy } = startingValues(n);
      const world = Array.from({ length: n }, (_, id) => ({
        id,
        position: { x: x[id], y: y[id] },
        velocity: { x: vx[id], y: vy[id] },
      }));
      let loaded: typeof world = [];
      return {
        run() {
          loaded = JSON.parse(JSON.stringify(world));
        },
        check: () =>
          expectStartingValues({
            entities: world,
            position: ({ id }) => loaded[id]?.position,
            velocity: ({ id }) => loaded[id]?.velocity,
          }),
      };
    },
    bitecs(n) {
      const { world, entities, Position, Velocity } = bitecsScene(n);
      const save = createSnapshotSerializer(world, [Position, Velocity], new ArrayBuffer(BITECS_BYTES * (n + 1)));
      const load = (bytes: ArrayBuffer) => {
        const [next, position, velocity] = [createWorld(), pointColumns(n), pointColumns(n)];
        const ids = createSnapshotDeserializer(next, [position, velocity])(bytes);
        const reader = (type: typeof position) => (saved: number) => {
          const e = ids.get(saved);
          return e !== undefined && hasComponent(next, e, type) ? pointAt(type, e) : undefined;
        };
        return { entities, position: reader(position), velocity: reader(velocity) };
      };
      let loaded: ReturnType<typeof load>;
      return {
        run() {
          loaded = load(save());
        },
        check: () => expectStartingValues(loaded),
      };
    },
  },
} satisfies Case;
