import { runsOwnCommand } from "../../kinds/gate/own-command.ts";
import { parseCall } from "../../kinds/gate/parsed-call.ts";
import { combineVerdicts } from "../../kinds/gate/verdict.ts";
import type { World } from "../../kinds/gate/world.ts";
import { judgeCall } from "../../kinds/judge.ts";
import type { HookReply } from "../../model/hook-exchange.ts";
import type { ToolCall } from "../../model/tool-call.ts";
import { LimitError } from "../../shell/limits.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import type { HookContext } from "../hook-context.ts";
import { hookWorld, recordPasses } from "./hook-world.ts";
import { judgeWithAllowances, withAllowHint } from "./judge-with-allowances.ts";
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

function asksForAllowance(call: ToolCall, world: World): boolean {
  const mayAsk = call.actions.some(
    (each) => each.type === "shell" && each.command.includes("abp-recipes"),
  );
  const commands = mayAsk ? tryOrUndefined(() => parseCall(call, world).line.commands) : [];
  return commands?.some((command) => runsOwnCommand("allow", command)) ?? false;
}

export interface GateReply extends HookReply {
  /** The rules that a person is asked about, or has allowed, for this call. */
  excused?: string[];
}

/** Judges a tool call before it runs. */
export async function judgeTool(context: HookContext): Promise<GateReply> {
  const { call } = context.input;
  if (!call) return {};
  const shims =
    context.target.serves.shims && (await import("../shims/at-gate.ts")).shimsAtGate(context);
  const world = withDeadline({ ...hookWorld(context), reachesShim: shims?.reachesShim });
  if (asksForAllowance(call, world)) {
    return {
      refuse:
        "Refused: only a person can run `abp-recipes allow`, in their own terminal. Ask them.",
    };
  }
  const verdicts = await judgeWithAllowances(
    context.rules,
    context,
    async (rules) => (await judgeCall(rules, call, world)).verdicts,
  );
  const judgement = combineVerdicts(verdicts);
  shims?.handOver(judgement, world);
  logVerdicts(verdicts, context);
  if (judgement.outcome === "refuse") return { refuse: withAllowHint(judgement, context) };
  recordPasses(verdicts, context);
  const excused = verdicts.flatMap(({ outcome, rule }) =>
    outcome === "ask" || outcome === "allowed" ? rule.id : [],
  );
  return { ...(judgement.outcome === "ask" && { ask: judgement.message }), excused };
}
