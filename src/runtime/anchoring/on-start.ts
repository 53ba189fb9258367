import { hashInView, TALLY } from "../../kinds/canary/tally.ts";
import { WARNINGS } from "../../kinds/keep-in-view/warnings.ts";
import type { HookReply } from "../../model/hook-exchange.ts";
import type { HookContext } from "../hook-context.ts";
import { anchorParts } from "./anchor-parts.ts";
import { isFirstToSay } from "./claim.ts";
import { driftWarnings, toNotice } from "./drift.ts";
import { foldSession } from "./fold-session.ts";
import { type LivePolicy, readLivePolicy, type UnreadablePolicy } from "./live-policy.ts";
import { forgetIdleSessions, readMemo, writeMemo } from "./memo.ts";

/** This hook's share of the policy. The first share carries the warnings. */
function shareOf(
  context: HookContext,
  policy: LivePolicy | UnreadablePolicy,
): { text?: string; warnings: string[] } {
  const first = context.part === 1;
  if ("problem" in policy) {
    return { warnings: first ? [WARNINGS.unreadable(policy.name, policy.problem)] : [] };
  }
  const parts = anchorParts(context, policy);
  return {
    text: parts[context.part - 1],
    warnings: first ? driftWarnings(context, policy, parts.length, context.cliVersion) : [],
  };
}

/** Two installs that have this in common would hand over the same text. */
function subjectOf(context: HookContext, policy: LivePolicy | UnreadablePolicy): string {
  const which = "problem" in policy ? policy.name : `${policy.digest} ${policy.edited}`;
  return `${which} ${context.target.outputCap} ${context.part}`;
}

/** Hands over the policy when a session starts, is cleared, resumed or compacted. */
export function onSession(context: HookContext): HookReply {
  if (!context.keepsInView) return {};
  const { source } = context.input;
  const policy = readLivePolicy(context);
  const hash = "hash" in policy ? policy.hash : undefined;
  const { text, warnings } = shareOf(context, policy);
  if (context.part === 1 && !context.input.agent) {
    writeMemo(context, { ...readMemo(context), shown: hash, justStarted: true, told: warnings });
    if (source === "startup") forgetIdleSessions();
  }
  // A resumed conversation still has its copy. An index is sent anyway, for its current task.
  const stillInView =
    source === "resume" &&
    context.compiled.policy.style === "full" &&
    hashInView(foldSession(context, TALLY)) === hash;
  const said = [...(text && !stillInView ? [text] : []), ...warnings].join("\n");
  if (!said || !isFirstToSay(`${source} ${subjectOf(context, policy)}`, context)) return {};
  return { context: said, notice: toNotice(warnings) };
}

/** Hands the policy to a subagent, which sees nothing of the session's context. */
export function onSubagent(context: HookContext): HookReply {
  if (!context.keepsInView) return {};
  const policy = readLivePolicy(context);
  const { text, warnings } = shareOf(context, policy);
  const said = [...(text ? [text] : []), ...warnings].join("\n");
  if (!said) return {};
  // Without an id, a twin's claim cannot be told from that for another subagent.
  const repeats =
    context.input.agent && !isFirstToSay(`subagent ${subjectOf(context, policy)}`, context);
  return repeats ? {} : { context: said };
}
