import { statSync } from "node:fs";
import { stringAt } from "../../system/json.ts";
import { parseObjectLine, readLines } from "../../transcript/lines.ts";

/** Room for the calls of one answer, and for the results of those that have run. */
const TAIL_BYTES = 1 << 19;

/** The folder in which the model asked for a command to run. A hook is not told, but the transcript is. */
export function findWorkdir(transcript: string, callId: string): string | undefined {
  try {
    for (const line of readLines(transcript, Math.max(0, statSync(transcript).size - TAIL_BYTES))) {
      if (!line.bytes.includes(callId)) continue;
      const item = parseObjectLine(line)?.payload;
      const input = stringAt(item, "call_id") === callId && stringAt(item, "arguments");
      if (input) return stringAt(JSON.parse(input), "workdir");
    }
  } catch {
    // An ephemeral session keeps no transcript.
  }
  return undefined;
}
