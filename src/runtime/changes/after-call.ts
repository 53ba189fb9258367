import { existsSync } from "node:fs";
import { cannotTell, type Verdict } from "../../kinds/gate/verdict.ts";
import { hookWorld } from "../gates/hook-world.ts";
import { takeAllowanceOf } from "../gates/judge-with-allowances.ts";
import { logVerdicts } from "../gates/log.ts";
import type { Handler } from "../hook-context.ts";
import { type Breach, breaksRule, readBreaches, writeBreaches } from "./breaches.ts";
import { parseWatchedCall, ruleKey, takeCallState } from "./call-state.ts";
import { type Change, findChanges } from "./compare.ts";
import { isAbsent, isSameVersion } from "./file-version.ts";
import { findGuards, type Guard } from "./guards.ts";
import { formatReport } from "./messages.ts";
import { offerUndo } from "./offered-undos.ts";
import { takeSnapshot } from "./snapshot.ts";
import { planUndo } from "./undo.ts";

/**
 * A guard's changes. One that continues a reported change starts where that began, so that putting
 * the file back is no breach, and one command undoes both.
 */
function selectChanges(guard: Guard, changes: Change[], reported: Breach[]): Change[] {
  const covered = changes.filter(({ path }) => guard.covers(path));
  const removed = new Set(covered.filter(({ to }) => isAbsent(to)).map(({ from }) => from.blob));
  const added = new Set(covered.filter(({ from }) => isAbsent(from)).map(({ to }) => to.blob));
  const isMoved = ({ from, to }: Change): boolean =>
    isAbsent(to)
      ? Boolean(from.blob) && added.has(from.blob)
      : Boolean(to.blob) && removed.has(to.blob);
  const byPath = new Map(
    reported.filter(({ rule }) => rule === guard.rule.id).map((each) => [each.path, each]),
  );
  return covered.flatMap((change) => {
    // A file that was only moved keeps its text.
    if (guard.text && isMoved(change)) return [];
    const earlier = byPath.get(change.path);
    if (!earlier || !isSameVersion(earlier.to, change.from)) return change;
    // A person who was told of the earlier change may have chosen to keep it.
    if (earlier.isTold && !isSameVersion(earlier.from, change.to)) return change;
    return { ...change, from: earlier.from, stagedFrom: earlier.stagedFrom ?? change.stagedFrom };
  });
}

/** Tells the agent which guarded files its call has changed, and how to undo that. */
export const reportCall: Handler = async (context) => {
  const { input, caller } = context;
  const world = hookWorld(context);
  const parsed = parseWatchedCall(context, world);
  const noted = parsed && takeCallState(context);
  if (!noted) return {};
  const rules = context.rules.filter((rule) => noted.rules.includes(ruleKey(rule)));
  const startedAt = caller.startedAt - (input.callMilliseconds ?? Infinity);
  const verdicts: Verdict[] = [];
  const reports: string[] = [];

  for (const before of noted.snapshots.filter(({ root }) => existsSync(root))) {
    const { root } = before;
    const guards = await findGuards(rules, root, world);
    const after = await takeSnapshot(context, { root, guards, earlier: before }, world);
    const changes = findChanges(before, after, parsed, startedAt);
    for (const guard of changes.length > 0 ? guards : []) {
      const { rule } = guard;
      if ((await guard.findWriters?.(rule, parsed, world))?.length) continue;
      const reported = readBreaches(context);
      const breaches: Breach[] = [];
      let isUnknown = false;
      for (const change of selectChanges(guard, changes, reported)) {
        const breaks = await breaksRule(guard, change, root, world);
        isUnknown ||= breaks === undefined;
        if (breaks) breaches.push({ ...change, rule: rule.id, root });
      }
      if (breaches.length === 0) {
        if (isUnknown) verdicts.push({ ...cannotTell("there is no earlier copy"), rule });
        continue;
      }
      const isAllowed = await takeAllowanceOf(rule, context);
      const outcome = isAllowed ? "allowed" : "refuse";
      verdicts.push({ outcome, reason: "The call changed a guarded file.", rule });
      if (isAllowed || rule.mode === "observe") continue;

      const onDisk = breaches.filter(({ isOnlyInCommit }) => !isOnlyInCommit);
      const paths = new Set(onDisk.map(({ path }) => path));
      const others = reported.filter((each) => each.rule !== rule.id || !paths.has(each.path));
      writeBreaches(context, [...others, ...onDisk]);
      const undo = planUndo(onDisk, after.git?.repository.root);
      if (undo) offerUndo(input.session, undo.command, undo.paths);
      reports.push(formatReport(guard, breaches, undo, world.projectRoot));
    }
  }
  logVerdicts(verdicts, context);
  return { context: reports.join("\n\n") || undefined };
};
