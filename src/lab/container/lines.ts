import { deserialize, serialize } from "node:v8";

// Uses V8 serialisation, because a plan holds bytes that JSON cannot carry.

export function toLine(value: object): string {
  return `${serialize(value).toString("base64")}\n`;
}

export function fromLine<Value>(line: string): Value {
  return deserialize(Buffer.from(line, "base64"));
}
