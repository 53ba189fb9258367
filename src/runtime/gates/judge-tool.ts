import type { World } from "../../kinds/gate/world.ts";
import { judgeCall } from "../../kinds/judge.ts";
import { ruleRole } from "../../kinds/kinds.ts";
import { LimitError } from "../../shell/limits.ts";
import type { Handler } from "../hook-context.ts";
import { hookWorld, recordPass } from "./hook-world.ts";
import { logVerdicts } from "./log.ts";

const QUICK_SECONDS = 10;

/**
 * Limits the total time spent on directory walks and patterns, because the CLI lets a call run when
 * its hook times out.
 */
function withDeadline(world: World): World {
  const deadline = Date.now() + QUICK_SECONDS * 1000;
  const checkDeadline = (): World => {
    if (Date.now() > deadline) throw new LimitError(`it takes over ${QUICK_SECONDS} seconds`);
    return world;
  };
  return {
    ...world,
    list: async (folder) => checkDeadline().list(folder),
    findMatches: (pattern, text) => checkDeadline().findMatches(pattern, text),
  };
}

/** Judges a tool call before it runs. */
export const judgeTool: Handler = async (context) => {
  const { call } = context.input;
  if (!call) return {};
  const { outcome, message, verdicts } = await judgeCall(
    context.rules,
    call,
    withDeadline(hookWorld(context)),
  );
  logVerdicts(verdicts, context);
  if (outcome === "refuse") return { refuse: message };
  for (const { rule, outcome } of verdicts) {
    const role = ruleRole(rule);
    if (outcome === "met" && role.acts === "before-call" && role.remembersLastPass)
      recordPass(rule, context);
  }
  return outcome === "ask" ? { ask: message } : {};
};
