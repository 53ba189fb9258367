import { statSync } from "node:fs";
import { stringAt } from "../../system/json.ts";
import { parseObjectLine, readLines } from "../../transcript/lines.ts";

/** How much of the transcript's end is read: enough for one answer's calls and their results. */
const TAIL_BYTES = 1 << 19;

/**
 * The folder in which the model asked for a command to run. It is read from the transcript, because
 * Codex leaves it out of the hook's input: https://github.com/openai/codex/issues/32360
 */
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
