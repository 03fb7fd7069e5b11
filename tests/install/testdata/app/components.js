import { component, t } from "plinth-ecs";

export const Position = component("Position", { x: t.f32 });
