import { buildReport, recordedReanchors, reportText } from "../../kinds/canary/report.ts";
import { askForReport, parseRequestedReport } from "../../kinds/canary/request.ts";
import { hashInView, missesAtTurnEnd, TALLY, type Tally } from "../../kinds/canary/tally.ts";
import { anchorLine } from "../../kinds/keep-in-view/anchor.ts";
import { WARNINGS } from "../../kinds/keep-in-view/warnings.ts";
import { judgesAgent, rulesActing } from "../../kinds/kinds.ts";
import type { HookReply } from "../../model/hook-exchange.ts";
import type { HookContext } from "../hook-context.ts";
import { anchorParts } from "./anchor-parts.ts";
import { claimOutput } from "./claim.ts";
import { countRules } from "./count-rules.ts";
import { driftWarnings, toNotice } from "./drift.ts";
import { foldSession } from "./fold-session.ts";
import { type LivePolicy, readLivePolicy } from "./live-policy.ts";
import { type Memo, readMemo, writeMemo } from "./memo.ts";

/** What a prompt's hook knows once it has read the disk. */
interface PromptState {
  context: HookContext;
  policy: LivePolicy;
  tally: Tally;
  memo: Memo;
}

const asksFor = ({ input }: HookContext, command: "status" | "reload"): boolean =>
  input.prompt?.trim().split(/\s/, 1)[0] === `/abp-${command}`;

/**
 * Whether the transcript records our hooks, and shows a compaction and a further turn but no
 * re-anchor.
 */
const missedReanchor = ({ policy, awaitsReanchor, promptsSinceCompaction }: Tally): boolean =>
  policy !== undefined && awaitsReanchor && promptsSinceCompaction > 0;

function shouldSendPolicy({ context, policy, tally, memo }: PromptState): boolean {
  if (asksFor(context, "reload")) return true;
  if (!context.keepsInView) return false;
  if (memo.shown !== undefined && memo.shown !== policy.hash) return true;
  if (missedReanchor(tally) && memo.madeUpAt !== tally.compactions) return true;
  return (
    context.target.options.reanchor === "next-prompt" &&
    (memo.justStarted === true || tally.promptsSinceCompaction === 0) &&
    hashInView(tally) !== policy.hash
  );
}

function renderReport({ context, policy, tally }: PromptState): string {
  const rules = context.compiled.policy.rules.filter(judgesAgent);

  const { input, compiled, projectRoot } = context;
  const where = { session: input.session, scope: compiled.scope, projectRoot };
  const rows = countRules(rules, where, (fold) => foldSession(context, fold));
  return reportText(buildReport(policy, tally, rows));
}

/**
 * Adds the policy to `rest` if both fit in one hook's output. Otherwise adds an instruction to read
 * it.
 */
function withPolicy(rest: string, parts: string[], { context, policy }: PromptState): string {
  const whole = `${parts[0]}\n${rest}`;
  const fits = parts.length === 1 && whole.length <= (context.target.outputCap ?? whole.length);
  return fits ? whole : `${rest}\nRead all of ${policy.name} again now, before you go on.`;
}

/**
 * Names the policy on every prompt, and adds the report, warnings or the policy's text when needed.
 */
export function onPrompt(context: HookContext): HookReply {
  const memo = readMemo(context);
  // Some CLIs pass a send-back through this hook. Taking it for a new turn could start a loop.
  if (memo.due?.sentBack && parseRequestedReport(context.input.prompt ?? "")) return {};
  const policy = readLivePolicy(context);
  const tally = foldSession(context, TALLY);
  const prompt = (memo.prompts ?? tally.prompts) + 1;
  const misses = Math.max(tally.misses, memo.misses ?? missesAtTurnEnd(tally));
  const next: Memo = { ...memo, prompts: prompt, misses, justStarted: false, due: undefined };
  if ("problem" in policy) {
    const warning = WARNINGS.unreadable(policy.name, policy.problem);
    writeMemo(context, next);
    return { context: warning, notice: toNotice([warning]) };
  }

  const state: PromptState = {
    context,
    policy,
    tally: { ...tally, prompts: prompt, misses },
    memo,
  };
  const parts = anchorParts(context, policy);
  // Until this run has written to it, a resumed transcript names the release that ran before.
  const cliVersion = context.cliVersion ?? (memo.justStarted ? undefined : tally.cliVersion);
  const warnings = driftWarnings(context, policy, parts.length, cliVersion);
  const canaries = rulesActing("with-report", context.rules);
  const wantsReport =
    asksFor(context, "status") || canaries.some(({ rule, role }) => role.isDue(rule, prompt));
  const report = wantsReport ? renderReport(state) : undefined;
  const sendsPolicy = shouldSendPolicy(state);
  const rest = [
    anchorLine(policy, tally.compactions, recordedReanchors(tally)),
    ...warnings,
    ...(report ? [askForReport(report)] : []),
  ].join("\n");

  const outputKey = `prompt ${policy.digest} ${warnings.length} ${wantsReport} ${sendsPolicy}`;
  const isFirst = claimOutput(outputKey, context);
  const due =
    isFirst && report ? { report, sentBack: false, answersBefore: tally.answers } : undefined;
  writeMemo(context, {
    ...next,
    due,
    madeUpAt: missedReanchor(tally) ? tally.compactions : undefined,
    shown: policy.hash,
    told: warnings,
  });
  if (!isFirst) return {};
  return {
    context: sendsPolicy ? withPolicy(rest, parts, state) : rest,
    notice: toNotice(warnings.filter((warning) => !memo.told?.includes(warning))),
  };
}
