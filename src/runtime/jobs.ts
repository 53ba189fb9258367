import { judgesAgent } from "../kinds/kinds.ts";
import type { HookReply, Job } from "../model/hook-exchange.ts";
import { withChangeWatch } from "./changes/with-change-watch.ts";
import { judgeTool } from "./gates/judge-tool.ts";
import type { Handler, HookContext } from "./hook-context.ts";
import { oncePerEvent } from "./once-per-event.ts";

type Handlers = Partial<Record<Job, Handler>>;

/**
 * Turns an error into a notice. Outside the tool gate, an error must not block the session or
 * suppress other rules.
 */
function failOpen(handler: Handler): Handler {
  return async (context) => {
    try {
      return await handler(context);
    } catch (error) {
      return { notice: `abp-recipes could not run a check, and skipped it: ${error}` };
    }
  };
}

// Loaded on demand, since `node:crypto` and `node:child_process` would add 5 ms to each tool call.
const ANCHORING: Handlers = {
  session: async (context) => (await import("./anchoring/on-start.ts")).onSession(context),
  subagent: async (context) => (await import("./anchoring/on-start.ts")).onSubagent(context),
  prompt: async (context) => (await import("./anchoring/on-prompt.ts")).onPrompt(context),
  stop: async (context) => (await import("./anchoring/on-stop.ts")).onStop(context),
};

const GATES: Handlers = {
  tool: withChangeWatch(judgeTool),
  changes: failOpen(async (context) =>
    (await import("./changes/report.ts")).reportChanges(context),
  ),
  mask: failOpen(async (context) => (await import("./masking/mask.ts")).mask(context)),
  shims: failOpen(async (context) => (await import("./shims/on-event.ts")).onShimsEvent(context)),
  prompt: failOpen(async (context) => (await import("./gates/judge-turn.ts")).beginTurn(context)),
  stop: failOpen(async (context) => (await import("./gates/judge-turn.ts")).endTurn(context)),
  config: failOpen(async (context) =>
    (await import("./gates/judge-settings.ts")).judgeSettings(context),
  ),
};

/** One hook of an event does it, and a tool call pays for it only where no earlier hook runs. */
function shouldCoverSubfolders(job: Job, { compiled, target, part }: HookContext): boolean {
  const isEarly = (each: string): boolean => each === "session" || each === "prompt";
  const isDue = isEarly(job) || (job === "tool" && !Object.keys(target.serves).some(isEarly));
  return compiled.scope === "project" && part === 1 && isDue;
}

/** Runs every handler that has a rule to serve, and merges their replies. */
async function runHandlers(job: Job, context: HookContext): Promise<HookReply> {
  // Neither a send-back nor a subagent's task is a turn, though some CLIs run a turn's hooks for them.
  if ((job === "prompt" && context.input.sentBack) || context.input.isSubagentTurn) return {};
  const anchored = context.rules.filter((rule) => !judgesAgent(rule));
  const gated = context.rules.filter(judgesAgent);

  const replies: HookReply[] = [];
  if (shouldCoverSubfolders(job, context)) {
    replies.push({ notice: (await import("./cover-subfolders.ts")).coverSubfolders(context) });
  }
  if (context.keepsInView || anchored.length > 0) {
    replies.push((await ANCHORING[job]?.({ ...context, rules: anchored })) ?? {});
  }
  if (gated.length > 0) replies.push((await GATES[job]?.({ ...context, rules: gated })) ?? {});

  const joined = (key: Exclude<keyof HookReply, "result">): string | undefined =>
    replies.flatMap((reply) => reply[key] ?? []).join("\n\n") || undefined;
  return {
    context: joined("context"),
    notice: joined("notice"),
    refuse: joined("refuse"),
    ask: joined("ask"),
    result: replies.find((reply) => reply.result !== undefined)?.result,
  };
}

/** Answers one hook. */
export function runJob(job: Job, context: HookContext): Promise<HookReply> {
  return oncePerEvent(job, context, (unserved) => runHandlers(job, unserved));
}
