import { stringAt, tryParseJson } from "../../system/json.ts";
import { extractText } from "../scripted-model/server.ts";

const HEADER = /^[\s\S]*?^Output:\n(?:\n?input_text\n)?/m;

/** What a call printed, from its result. In code mode, the script prints that result as JSON. */
export function readCallOutput(result: unknown): string | undefined {
  if (result === undefined) return undefined;
  const body = extractText(result).replace(HEADER, "");
  return stringAt(tryParseJson(body), "output") ?? body;
}
