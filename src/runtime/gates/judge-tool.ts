import type { World } from "../../kinds/gate/world.ts";
import { judgeCall } from "../../kinds/judge.ts";
import { LimitError } from "../../shell/limits.ts";
import type { Handler } from "../hook-context.ts";
import { hookWorld, recordPasses } from "./hook-world.ts";
import { logVerdicts } from "./log.ts";

const QUICK_SECONDS = 10;

/**
 * Limits the time from the first pattern to the last, because the CLI lets a call run when its hook
 * times out.
 */
function withDeadline(world: World): World {
  let deadline: number | undefined;
  const checkDeadline = (): World => {
    deadline ??= Date.now() + QUICK_SECONDS * 1000;
    if (Date.now() > deadline) throw new LimitError(`it takes over ${QUICK_SECONDS} seconds`);
    return world;
  };
  return {
    ...world,

    findMatches: (pattern, text) => checkDeadline().findMatches(pattern, text),
  };
}

/** Judges a tool call before it runs. */
export const judgeTool: Handler = async (context) => {
  const { call } = context.input;
  if (!call) return {};
  const shims =
    context.target.serves.shims && (await import("../shims/at-gate.ts")).shimsAtGate(context);
  const world = withDeadline({ ...hookWorld(context), reachesShim: shims?.reachesShim });
  const judgement = await judgeCall(context.rules, call, world);
  const { outcome, message, verdicts } = judgement;
  shims?.handOver(judgement, world);
  logVerdicts(verdicts, context);
  if (outcome === "refuse") return { refuse: message };
  recordPasses(verdicts, context);
  return outcome === "ask" ? { ask: message } : {};
};
