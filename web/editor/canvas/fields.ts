import type { World } from "plinth-ecs";
import { Placement, Shape, Visibility } from "plinth-ecs/tiled";

/** The quickest way to an object's values. */
export const fieldsOf = (world: World) => ({
  x: world.field(Placement, "x"),
  y: world.field(Placement, "y"),
  width: world.field(Placement, "width"),
  height: world.field(Placement, "height"),
  rotation: world.field(Placement, "rotation"),
  kind: world.field(Shape, "kind"),
  gid: world.field(Shape, "gid"),
  points: world.field(Shape, "points"),
  visible: world.field(Visibility, "visible"),
  locked: world.field(Visibility, "locked"),
});

export type ObjectFields = ReturnType<typeof fieldsOf>;
