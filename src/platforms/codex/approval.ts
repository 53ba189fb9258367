import { createHash } from "node:crypto";
import { isObject, type JsonObject } from "../../system/json.ts";

/** One handler of a `hooks.json`, and where it stands. */
export interface CodexHook {
  file: string;
  event: string;
  group: number;
  index: number;
  matcher?: string;
  handler: JsonObject;
}

export type Approval = "approved" | "new" | "changed" | "disabled";

const DEFAULT_TIMEOUT_SECONDS = 600;
const EVENTS_WITHOUT_MATCHER = ["UserPromptSubmit", "Stop", "Interrupt"];

const labelOf = (event: string): string => event.replace(/\B[A-Z]/g, "_$&").toLowerCase();

/** Codex hashes the hook as JSON with sorted keys, and leaves out those that it does not know. */
function hashesOf({ event, matcher, handler }: CodexHook): string[] {
  const { additionalContextLimit, command, onFailure, statusMessage, timeout, type } = handler;
  return [additionalContextLimit, undefined].flatMap((limit) =>
    [onFailure, undefined].map((failure) => {
      const hook = {
        additionalContextLimit: limit,
        async: handler.async ?? false,
        command,
        onFailure: failure,
        statusMessage,
        timeout: timeout ?? DEFAULT_TIMEOUT_SECONDS,
        type,
      };
      const identity = {
        event_name: labelOf(event),
        hooks: [hook],
        matcher: EVENTS_WITHOUT_MATCHER.includes(event) ? undefined : matcher,
      };
      return `sha256:${createHash("sha256").update(JSON.stringify(identity)).digest("hex")}`;
    }),
  );
}

/** What `[hooks.state]` in the user's `config.toml` says of a hook. */
export function approvalOf(hook: CodexHook, state: unknown): Approval {
  const key = [hook.file, labelOf(hook.event), hook.group, hook.index].join(":");
  const entry = isObject(state) ? state[key] : undefined;
  if (!isObject(entry)) return "new";
  if (entry.enabled === false) return "disabled";
  if (typeof entry.trusted_hash !== "string") return "new";
  return hashesOf(hook).includes(entry.trusted_hash) ? "approved" : "changed";
}
