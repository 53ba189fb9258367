import type { Json } from "./json.ts";
import { readRegularFile } from "./regular-files.ts";
import { tryOrUndefined } from "./try-or-undefined.ts";

/** The value in a JSON file, or undefined for a file that is missing, unreadable or not JSON. */
export function tryReadJson(file: string): Json | undefined {
  return tryOrUndefined(() => JSON.parse(new TextDecoder().decode(readRegularFile(file))));
}
