import { type Component, type Entity, read, relation } from "plinth-ecs";
import {
  useChildren,
  useComponent,
  useComponents,
  useDerived,
  useField,
  useHistory,
  useParent,
  useQuery,
  useTargets,
} from "plinth-ecs/react";
import { Door, e, Hidden, Position, typeOf, Velocity, world } from "./support.ts";

const Likes = relation("Likes");

typeOf(useComponent(e, Position)).is<{ readonly x: number; readonly y: number } | undefined>();
typeOf(useField(null, Door, "state")).is<"shut" | "open" | undefined>();
typeOf(useComponents(undefined)).is<readonly Component[]>();
typeOf(useChildren(null, 0, 50)).is<readonly Entity[]>();
typeOf(useParent(e)).is<Entity | null | undefined>();
typeOf(useTargets(e, Likes)).is<readonly Entity[]>();
typeOf(useQuery(world.query(Position, read(Velocity)).optional(Door))).is<readonly Entity[]>();
typeOf(useQuery((w) => w.query(Position).where((p) => p.x.gt(0)))).is<readonly Entity[]>();
typeOf(useDerived((w) => w.has(e, Hidden), { types: [Hidden, Likes] })).is<boolean>();
typeOf(useHistory().labels).is<readonly string[]>();
for (const type of useComponents(e)) useField(e, type, "any name");

// @ts-expect-error: no such field
useField(e, Position, "z");
// @ts-expect-error: the entity may lack the component
useComponent(e, Position).x;
// @ts-expect-error: a relation is not a component
useComponent(e, Likes);
// @ts-expect-error: a component is not a relation
useTargets(e, Position);
// @ts-expect-error: a component is not a query
useQuery(Position);
// @ts-expect-error: results are shared between renders
useChildren(e).sort();
