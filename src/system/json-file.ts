import { attempt } from "./attempt.ts";
import type { Json } from "./json.ts";
import { readPlain } from "./plain-files.ts";

/** The value in a JSON file, or undefined for a file that is missing, unreadable or not JSON. */
export function tryReadJson(file: string): Json | undefined {
  return attempt(() => JSON.parse(new TextDecoder().decode(readPlain(file))));
}
