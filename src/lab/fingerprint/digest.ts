import { sha256 } from "../../system/hash.ts";
import { isObject } from "../../system/json.ts";

function withSortedKeys(_key: string, value: unknown): unknown {
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

const digests = new WeakMap<object, string>();

/** A digest of plain data in which key order does not count. It is cached, since many checks share a trial. */
export function hashData(data: object): string {
  const digest = digests.get(data) ?? sha256(JSON.stringify(data, withSortedKeys));
  digests.set(data, digest);
  return digest;
}

/** A script's lines without its indentation, its comment lines and its empty ones. */
export function codeLines(script: string): string[] {
  return script
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !/^#(?!!)/.test(line));
}
