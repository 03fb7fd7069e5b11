export { type ErrorCode, PlinthError } from "./error.ts";
export { type Condition, constant, type Expr, type Operand } from "./expression.ts";
export type { Changes, EdgeChange } from "./history/changes.ts";
export type { History } from "./history/history.ts";
export type { Snapshot } from "./history/snapshot.ts";
export { memoryUsage } from "./module/instance.ts";
export type { WasmSource } from "./module/load.ts";
export type { Query } from "./query/query.ts";
export { type Batch, type Read, type Row, read, type Term } from "./query/terms.ts";
export type { SceneJson } from "./scenes/json.ts";
export type { LoadOptions, SceneSource } from "./scenes/open.ts";
export {
  type Component,
  type ComponentOptions,
  component,
  type Definition,
  type Event,
  event,
  type Fields,
  type Input,
  type NoFields,
  type Part,
  type Relation,
  type RelationOptions,
  relation,
  type Value,
} from "./schema/definition.ts";
export {
  type Entity,
  type FieldKind,
  type FieldType,
  type Frozen,
  type Json,
  type NumberType,
  t,
} from "./schema/field-type.ts";
export { type OpenStep, type StepOptions, Transient } from "./world/editable.ts";
export type { EventCursor } from "./world/events.ts";
export type { ElementAccess, Field, FieldAccess } from "./world/field.ts";
export { Parent } from "./world/graph.ts";
export { type CopyOptions, createWorld, loadWorld, type World, type WorldOptions } from "./world/world.ts";
