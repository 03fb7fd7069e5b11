import { createQuery } from "koota";
import { kootaScene } from "../libraries/koota.ts";
import { miniplexMove } from "../libraries/miniplex.ts";
import { plinthScene } from "../libraries/plinth.ts";
import { type Case, expectEqual } from "../page/case.ts";
import { DT, expectMoved, type Point } from "../page/data.ts";

export default {
  work: "Position += Velocity × dt, with row objects and tracked changes",
  target: 3,
  per: "entity",
  async plinth(n) {
    const scene = await plinthScene(n);
    const version = scene.world.version(scene.Position);
    const move = (_: number, p: Point, v: Readonly<Point>) => {
      p.x += v.x * DT;
      p.y += v.y * DT;
    };
    return {
      run: () => scene.moving.each(move),
      check(runs) {
        expectMoved(scene, runs);
        expectEqual("the number of changes", scene.world.changedSince(scene.Position, version).length, n);
      },
    };
  },
  peers: {
    koota(n) {
      const scene = kootaScene(n);
      const moving = createQuery(scene.Position, scene.Velocity);
      const move = ([p, v]: Point[]) => {
        p.x += v.x * DT;
        p.y += v.y * DT;
      };
      const run = () => void scene.world.query(moving).updateEach(move, { changeDetection: "always" });
      return {
        run,
        check(runs) {
          let changes = 0;
          scene.world.onChange(scene.Position, () => changes++);
          run();
          expectMoved(scene, runs + 1);
          expectEqual("the number of changes", changes, n);
        },
      };
    },
  },
  uncounted: { miniplex: miniplexMove },
} satisfies Case;
