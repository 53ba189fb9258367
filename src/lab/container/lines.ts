import { deserialize, serialize } from "node:v8";

// A plan holds bytes, which JSON would not carry.

export function toLine(value: object): string {
  return `${serialize(value).toString("base64")}\n`;
}

export function fromLine<Value>(line: string): Value {
  return deserialize(Buffer.from(line, "base64"));
}
