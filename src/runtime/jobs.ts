import type { HookReply, Job } from "./exchange.ts";
import type { Handler, HookContext } from "./hook-context.ts";

type HandlerModule = { handlers: Partial<Record<Job, Handler>> };

// Loaded on demand, so that a prompt does not pay for the shell parser, nor a gate for hashing.
const anchoring = (): Promise<HandlerModule> => import("./anchoring/handlers.ts");
const gates = (): Promise<HandlerModule> => import("./gates/handlers.ts");

const ANCHORING_KINDS = ["keep-in-view", "canary"];

/** Runs every handler that has a rule to serve, and joins what they say into one reply. */
export async function runJob(job: Job, context: HookContext): Promise<HookReply> {
  // A send-back is no new turn, though some CLIs pass it through the prompt hook.
  if (job === "prompt" && context.input.sentBack) return {};
  const anchored = context.rules.filter((rule) => ANCHORING_KINDS.includes(rule.kind));
  const gated = context.rules.filter((rule) => !anchored.includes(rule));
  const replies: HookReply[] = [];
  if (context.keepsInView || anchored.length > 0) {
    replies.push(
      (await (await anchoring()).handlers[job]?.({ ...context, rules: anchored })) ?? {},
    );
  }
  if (gated.length > 0) {
    replies.push((await (await gates()).handlers[job]?.({ ...context, rules: gated })) ?? {});
  }
  const joined = (key: keyof HookReply): string | undefined =>
    replies.flatMap((reply) => reply[key] ?? []).join("\n\n") || undefined;
  return {
    context: joined("context"),
    notice: joined("notice"),
    refuse: joined("refuse"),
    ask: joined("ask"),
  };
}
