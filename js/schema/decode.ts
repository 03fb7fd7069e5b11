import { CLASSES, KIND_ARRAY, KIND_BOOL, KIND_ENTITY, KIND_ENUM, KIND_JSON, KIND_STRING } from "../constants.ts";
import { decoder, heap, ok, replyStart } from "../module/instance.ts";
import { type Definition, define, type Shape } from "./definition.ts";
import { FieldType } from "./field-type.ts";
import { type NumberArray, readNumber, type Scalar } from "./scalars.ts";

/** Reads what Go has encoded, from the module's memory or from a copy. */
export class Reader {
  constructor(
    public view: DataView,
    public at = 0,
  ) {}

  /** Passes some bytes, and returns where they start. */
  skip(bytes: number): number {
    this.at += bytes;
    return this.at - bytes;
  }

  byte(): number {
    return this.view.getUint8(this.at++);
  }

  word(): number {
    return this.view.getUint32(this.skip(4), true);
  }

  float(): number {
    return this.view.getFloat64(this.skip(8), true);
  }

  bytes(length: number): Uint8Array {
    return new Uint8Array(this.view.buffer, this.skip(length), length);
  }

  text(): string {
    const length = this.word();
    // Calling the decoder costs more than building a short name by hand.
    if (length < 13) {
      let text = "";
      for (let unit: number; text.length < length; text += String.fromCharCode(unit)) {
        unit = this.view.getUint8(this.at + text.length);
        if (unit > 127) break;
      }
      if (text.length === length) {
        this.at += length;
        return text;
      }
    }
    return decoder.decode(this.bytes(length));
  }

  list<T>(read: () => T, length = this.word()): T[] {
    const items: T[] = [];
    while (items.length < length) items.push(read());
    return items;
  }

  value(type: FieldType): unknown {
    const { scalar } = type;
    return scalar ? readNumber(this.view, this.skip(scalar.size), scalar) : this.#other(type);
  }

  #other(type: FieldType): unknown {
    switch (type.code) {
      case KIND_BOOL:
        return this.byte() === 1;
      case KIND_ENUM:
        return type.members?.[this.view.getUint16(this.skip(2), true)];
      case KIND_ENTITY:
        return this.float() || null;
      case KIND_STRING:
        return this.text();
      case KIND_JSON:
        return JSON.parse(this.text());
    }
    const element = type.element as FieldType;
    const length = type.length ?? this.word();
    return element.scalar ? this.#numbers(element.scalar, length) : this.list(() => this.value(element), length);
  }

  #numbers(scalar: Scalar, length: number): NumberArray {
    // An engine keeps an array this small in its own heap, unless it is given a buffer.
    if (length * scalar.size > 64) return new scalar.List(this.bytes(length * scalar.size).slice().buffer);
    const numbers = new scalar.List(length);
    for (let i = 0; i < length; i++) scalar.store(numbers, i, readNumber(this.view, this.skip(scalar.size), scalar));
    return numbers;
  }

  record(shape: Shape): Record<string, unknown> {
    const { names, types } = shape;
    const value = shape.newValue();
    for (let i = 0; i < names.length; i++) value[names[i]] = this.value(types[i]);
    return value;
  }

  definition(): Definition {
    const kind = CLASSES[this.byte()];
    const bits = this.byte();
    const name = this.text();
    const version = this.word();
    const fields = this.list(() => {
      const field = this.text();
      let type = this.#type();
      this.word();
      type = type.default(this.value(type));
      const hints = this.text();
      return [field, hints ? type.meta(JSON.parse(hints)) : type] as const;
    });
    return define(kind, name, Object.fromEntries(fields), bits, version);
  }

  #type(): FieldType {
    const code = this.byte();
    const members = code === KIND_ENUM ? this.list(() => this.text()) : undefined;
    const length = code === KIND_ARRAY ? this.word() : undefined;
    return new FieldType(code, members, code >= KIND_ARRAY ? this.#type() : undefined, length);
  }
}

export const readerOf = (buffer: ArrayBuffer): Reader => new Reader(new DataView(buffer));

/** Reads a call's reply in place, which must be done before the next call. */
export function replyReader(result: number): Reader {
  ok(result);
  return new Reader(heap, replyStart());
}
