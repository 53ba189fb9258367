// Copilot CLI runs its own hooks for an event, and then those in each of Claude Code's settings files,
// one after another. So up to three hooks of one install can be asked about one call.
import { readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { WHOLE_POLICY } from "../model/compiled-rules.ts";
import type { HookReply, Job } from "../model/hook-exchange.ts";
import { tryOrUndefined } from "../system/try-or-undefined.ts";
import { stateFolder } from "../system/user-folders.ts";
import { fileNameFor, readState, writeState } from "../transcript/state-file.ts";
import type { Handler, HookContext } from "./hook-context.ts";

/** Longer than a person is likely to leave a question open between two hooks of one event. */
const KEPT_FOR_MS = 60 * 60 * 1000;

function removeOldRecords(folder: string): void {
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    if (Date.now() - statSync(file).mtimeMs > KEPT_FOR_MS) rmSync(file);
  }
}

/**
 * Runs a job for the rules that no earlier hook has served for this event. A hook leaves out only
 * what another has finished, so one that is missing, broken or timed out silences nothing.
 */
export async function oncePerEvent(
  job: Job,
  context: HookContext,
  run: Handler,
): Promise<HookReply> {
  const { eventId, mayBeRepeat } = context.input;
  if (!eventId) return run(context);
  const key = `${context.installFolder} ${job} ${context.part} ${eventId}`;
  const file = join(stateFolder(), "events", fileNameFor(key));
  const served = (mayBeRepeat && readState<string[]>(file)) || [];

  const rules = context.rules.filter(({ id }) => !served.includes(id));
  const keepsInView = context.keepsInView && !served.includes(WHOLE_POLICY);
  const reply = await run({ ...context, rules, keepsInView });

  // Two equal calls in one model reply have one id. The CLI's own hook judges both. Where there is
  // none, the second must not pass for a repeat of the one that was stopped.
  if (mayBeRepeat && job === "tool" && (reply.refuse || reply.ask)) return reply;
  const now = [...rules.map(({ id }) => id), ...(keepsInView ? [WHOLE_POLICY] : [])];
  if (now.length > 0) context.caller.onceAnswered(() => writeState(file, [...served, ...now]));
  tryOrUndefined(() => removeOldRecords(dirname(file)));
  return reply;
}
