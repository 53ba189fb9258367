import { sha256 } from "../../system/hash.ts";
import { isObject } from "../../system/json.ts";
import type { HookEntry } from "../hook-entries.ts";

export type Approval = "approved" | "new" | "changed" | "disabled";

const DEFAULT_TIMEOUT_SECONDS = 600;
const EVENTS_WITHOUT_MATCHER = ["UserPromptSubmit", "Stop", "Interrupt"];

const toSnakeCase = (event: string): string => event.replace(/\B[A-Z]/g, "_$&").toLowerCase();

/** Codex hashes the hook as JSON with sorted keys, and leaves out those that it does not know. */
function possibleHashes({ event, matcher, handler }: HookEntry): string[] {
  const { additionalContextLimit, command, onFailure, statusMessage, timeout, type } = handler;
  // An empty matcher and a missing one mean the same, but hash differently.
  const matchers = EVENTS_WITHOUT_MATCHER.includes(event)
    ? [undefined]
    : [matcher, matcher || undefined];
  const hooks = [additionalContextLimit, undefined].flatMap((limit) =>
    [onFailure, undefined].map((failure) => ({
      additionalContextLimit: limit,
      async: handler.async ?? false,
      command,
      onFailure: failure,
      statusMessage,
      timeout: timeout ?? DEFAULT_TIMEOUT_SECONDS,
      type,
    })),
  );
  return hooks
    .flatMap((hook) =>
      matchers.map((each) => ({ event_name: toSnakeCase(event), hooks: [hook], matcher: each })),
    )
    .map((identity) => `sha256:${sha256(JSON.stringify(identity))}`);
}

/** What `[hooks.state]` in the user's `config.toml` says of a hook. */
export function approvalState(hook: HookEntry, state: unknown): Approval {
  const key = [hook.file, toSnakeCase(hook.event), ...hook.position].join(":");
  const entry = isObject(state) ? state[key] : undefined;
  if (!isObject(entry)) return "new";
  if (entry.enabled === false) return "disabled";
  if (typeof entry.trusted_hash !== "string") return "new";
  return possibleHashes(hook).includes(entry.trusted_hash) ? "approved" : "changed";
}
