import type { FieldType, StepOptions } from "plinth-ecs";
import type { Meaning } from "../catalogue.ts";

/** What the editor of any value takes. */
export interface EditorProps {
  type: FieldType;
  meaning?: Meaning;
  label: string;
  /** A value of the type, or `MIXED`. */
  value: unknown;
  /** Writes a value, or throws why not. */
  change(value: unknown, options?: StepOptions): void;
}
