import { askAgainForReport, showsReport } from "../../kinds/canary/request.ts";
import { TALLY } from "../../kinds/canary/tally.ts";
import { rulesActing } from "../../kinds/kinds.ts";
import type { HookReply } from "../../model/hook-exchange.ts";
import type { HookContext } from "../hook-context.ts";
import { toNotice } from "./drift.ts";
import { foldSession } from "./fold-session.ts";
import { type DueReport, readMemo, writeMemo } from "./memo.ts";

const ANSWER_POLLS = 20;
const ANSWER_POLL_MS = 50;

/**
 * The agent's answer. If the CLI does not pass it to the hook, polls the transcript, where it can
 * arrive a moment late.
 */
async function waitForAnswer(context: HookContext, due: DueReport): Promise<string | undefined> {
  if (context.input.answer !== undefined) return context.input.answer;
  for (let poll = 0; poll < ANSWER_POLLS; poll++) {
    const { answers, answerEnd } = foldSession(context, TALLY);
    if (answerEnd !== undefined && answers > due.answersBefore) return answerEnd;
    await new Promise((wake) => setTimeout(wake, ANSWER_POLL_MS));
  }
  return undefined;
}

/**
 * Sends the agent back once for a missing report. The second time, lets the turn end and counts a
 * miss.
 */
export async function onStop(context: HookContext): Promise<HookReply> {
  const canaries = rulesActing("with-report", context.rules);
  const { due, ...memo } = readMemo(context);
  if (!due || canaries.length === 0) return {};
  const answer = await waitForAnswer(context, due);
  if (answer === undefined || showsReport(answer, due.report)) {
    writeMemo(context, memo);
    return {};
  }
  const enforced = canaries.some(({ rule }) => rule.mode !== "observe");
  const { answers } = foldSession(context, TALLY);
  if (enforced && !due.sentBack) {
    // The agent is sent back only if that could be recorded, because the record is what prevents a
    // loop.
    const again = { ...due, sentBack: true, answersBefore: answers };
    if (writeMemo(context, { ...memo, due: again })) {
      return { refuse: askAgainForReport(due.report) };
    }
  }
  writeMemo(context, { ...memo, misses: (memo.misses ?? 0) + 1 });
  const missed = `the agent left out the report. It counts as a miss.\n${due.report}`;
  return enforced ? { notice: toNotice([missed]) } : {};
}
