import { checksum } from "../../system/checksum.ts";
import type { JsonObject } from "../../system/json.ts";

/**
 * Identifies an event of Copilot CLI, which sends the same values to each hook that it runs for it.
 * The calls of one model reply share a timestamp, so the call is a part of the id.
 */
export function readEventId(fields: JsonObject): string | undefined {
  const { timestamp, session_id, sessionId, hook_event_name, tool_name, tool_input } = fields;
  if (timestamp === undefined) return undefined;
  const subject = [session_id ?? sessionId, hook_event_name, tool_name, tool_input];
  return `${timestamp} ${checksum(JSON.stringify(subject))}`;
}
