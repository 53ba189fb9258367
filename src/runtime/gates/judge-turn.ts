import { decideTurnEnd, MAX_RETRIES, type Turn } from "../../kinds/gate/turn-end.ts";
import { combineVerdicts, type Verdict } from "../../kinds/gate/verdict.ts";
import { rulesActing } from "../../kinds/kinds.ts";
import type { Handler } from "../hook-context.ts";
import { hookWorld } from "./hook-world.ts";
import { logVerdicts } from "./log.ts";
import { runScript } from "./run-script.ts";
import { type RuleFiles, ruleFiles } from "./turn-files.ts";
import { readTurn, readTurnStart, writeTurn, writeTurnStart } from "./turn-state.ts";
import { findWorkedRoots } from "./worked-roots.ts";
import { findRootHolding, findWorktrees } from "./worktrees.ts";

/** How long a prompt waits for the baselines of the worktrees that the agent is not in. */
const OTHER_WORKTREES_MILLISECONDS = 2000;

/** Takes each rule's baselines, so that only what changes in this turn calls for its check. */
export const beginTurn: Handler = async (context) => {
  const gates = rulesActing("at-turn-end", context.rules);
  if (gates.length === 0) return {};
  writeTurnStart(context);
  const world = hookWorld(context);
  const worktrees = await findWorktrees(world);
  const current = (await findRootHolding(context.input.cwd, worktrees, world)) ?? world.projectRoot;
  const deadline = Date.now() + OTHER_WORKTREES_MILLISECONDS;
  for (const gate of gates) {
    const { fingerprint } = ruleFiles(gate, worktrees, world);
    const baselines = { [current]: await fingerprint(current) };
    for (const { root } of worktrees) {
      if (root === world.projectRoot || Date.now() < deadline)
        baselines[root] ??= await fingerprint(root);
    }
    writeTurn(context, gate.rule, { baselines, retries: 0 });
  }
  return {};
};

/**
 * The roots below which a rule's files have changed. A worktree with no baseline of its own is
 * compared with the commit that it was created at. With no baseline at all, anything may have changed.
 */
async function findChangedRoots(
  roots: string[],
  { baselines }: Turn,
  files: RuleFiles,
): Promise<string[]> {
  if (Object.keys(baselines).length === 0) return roots;
  const changed: string[] = [];
  for (const root of roots) {
    const baseline = baselines[root];
    const differs = baseline
      ? baseline !== (await files.fingerprint(root))
      : await files.changedSinceCreation(root);
    if (differs) changed.push(root);
  }
  return changed;
}

/** Sends the agent back while a check fails, a bounded number of times. */
export const endTurn: Handler = async (context) => {
  const { cwd, sentBack } = context.input;
  const gates = rulesActing("at-turn-end", context.rules);
  if (gates.length === 0) return {};
  const world = hookWorld(context);
  const worktrees = await findWorktrees(world);
  const rootAt = async (folder: string): Promise<string> =>
    (await findRootHolding(folder, worktrees, world)) ?? world.projectRoot;
  const current = await rootAt(cwd);
  const start = readTurnStart(context);
  // The agent's own worktree is the one that the turn began in. It may only be looking at another.
  const roots = start
    ? [
        ...new Set([
          await rootAt(start.cwd),
          ...(await findWorkedRoots(context, start, worktrees, world)),
        ]),
      ]
    : [current];
  const verdicts: Verdict[] = [];
  const notices: string[] = [];
  for (const { rule, role } of gates) {
    const files = ruleFiles({ rule, role }, worktrees, world);
    const before = readTurn(context, rule, current);
    const changed = await findChangedRoots(roots, before, files);
    const { ruling, gaveUp, turn } = await decideTurnEnd(
      rule,
      before,
      changed,
      files.fingerprint,
      () => role.decide(rule, changed, current, runScript),
    );
    const isCounted = writeTurn(context, rule, turn);
    if (!ruling) continue;
    // If the retry count cannot be stored, only the CLI's `sentBack` flag can end the loop.
    const isUnbounded =
      !isCounted && sentBack && ruling.outcome === "refuse" && rule.mode !== "observe";
    if (gaveUp || isUnbounded) {
      const tries = gaveUp ? `${MAX_RETRIES} retries` : "a retry";
      notices.push(
        `abp-recipes gave up on rule ${rule.id} after ${tries}: ${rule.text}\n${ruling.reason}`,
      );
      logVerdicts([{ ...ruling, rule: { ...rule, mode: "observe" } }], context);
    } else {
      verdicts.push({ ...ruling, rule });
    }
  }
  logVerdicts(verdicts, context);
  return {
    refuse: combineVerdicts(verdicts).message || undefined,
    notice: notices.join("\n\n") || undefined,
  };
};
