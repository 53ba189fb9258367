import { hashInView, TALLY } from "../../kinds/canary/tally.ts";
import { WARNINGS } from "../../kinds/keep-in-view/warnings.ts";
import type { HookReply } from "../../model/hook-exchange.ts";
import type { HookContext } from "../hook-context.ts";
import { anchorParts } from "./anchor-parts.ts";
import { claimOutput } from "./claim.ts";
import { driftWarnings, toNotice } from "./drift.ts";
import { foldSession } from "./fold-session.ts";
import { type LivePolicy, readLivePolicy, type UnreadablePolicy } from "./live-policy.ts";
import { readMemo, removeIdleSessions, writeMemo } from "./memo.ts";

/** This hook's part of the policy. The first part carries the warnings. */
function selectPart(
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

/** A key that is equal for two installs that would output the same text. */
function outputKey(context: HookContext, policy: LivePolicy | UnreadablePolicy): string {
  const policyKey = "problem" in policy ? policy.name : `${policy.digest} ${policy.edited}`;
  return `${policyKey} ${context.target.outputCap} ${context.part}`;
}

/** Hands over the policy when a session starts, is cleared, resumed or compacted. */
export function onSession(context: HookContext): HookReply {
  if (!context.keepsInView) return {};
  const { source } = context.input;
  const policy = readLivePolicy(context);
  const hash = "hash" in policy ? policy.hash : undefined;
  const { text, warnings } = selectPart(context, policy);
  if (context.part === 1 && !context.input.agent) {
    writeMemo(context, { ...readMemo(context), shown: hash, justStarted: true, told: warnings });
    if (source === "startup") removeIdleSessions();
  }
  // A resumed conversation still has its copy. An index is sent anyway, for its current task.
  const stillInView =
    source === "resume" &&
    context.compiled.policy.style === "full" &&
    hashInView(foldSession(context, TALLY)) === hash;
  const output = [...(text && !stillInView ? [text] : []), ...warnings].join("\n");
  if (!output || !claimOutput(`${source} ${outputKey(context, policy)}`, context)) return {};
  return { context: output, notice: toNotice(warnings) };
}

/** Hands the policy to a subagent, which sees nothing of the session's context. */
export function onSubagent(context: HookContext): HookReply {
  if (!context.keepsInView) return {};
  const policy = readLivePolicy(context);
  const { text, warnings } = selectPart(context, policy);
  const output = [...(text ? [text] : []), ...warnings].join("\n");
  if (!output) return {};
  // Without an agent id, another install's claim cannot be told apart from a claim for another
  // subagent.
  const isDuplicate =
    context.input.agent && !claimOutput(`subagent ${outputKey(context, policy)}`, context);
  return isDuplicate ? {} : { context: output };
}
