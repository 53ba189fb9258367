import {
  countRetry,
  decideTurnEnd,
  MAX_RETRIES,
  type Turn,
  type TurnEndResult,
} from "../../kinds/gate/turn-end.ts";
import { combineVerdicts, type Ruling, toVerdict, type Verdict } from "../../kinds/gate/verdict.ts";
import type { World } from "../../kinds/gate/world.ts";
import { ruleRole, rulesActing } from "../../kinds/kinds.ts";
import type { Rule } from "../../model/policy.ts";
import { judgeTurnChanges, noteFilesAtTurnStart } from "../changes/turn-changes.ts";
import type { Handler, HookContext } from "../hook-context.ts";
import { hookWorld } from "./hook-world.ts";
import { takeAllowanceOf } from "./judge-with-allowances.ts";
import { logVerdicts } from "./log.ts";
import { runScript } from "./run-script.ts";
import { type RuleFiles, ruleFiles } from "./turn-files.ts";
import { readTurn, readTurnStart, writeTurn, writeTurnStart } from "./turn-state.ts";
import { findWorkedRoots } from "./worked-roots.ts";
import { findRootHolding, findWorktrees, type Worktree } from "./worktrees.ts";

/** How long a prompt waits for the baselines of the worktrees that the agent is not in. */
const OTHER_WORKTREES_MILLISECONDS = 2000;

/** Takes each rule's baselines, so that only what changes in this turn calls for its check. */
export const beginTurn: Handler = async (context) => {
  const gates = rulesActing("at-turn-end", context.rules);
  const onChanges = rulesActing("on-turn-changes", context.rules);
  if (gates.length + onChanges.length === 0) return {};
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
  for (const { rule } of onChanges) writeTurn(context, rule, { baselines: {}, retries: 0 });
  if (onChanges.length > 0) {
    const roots = new Set([current, ...worktrees.map(({ root }) => root)]);
    await noteFilesAtTurnStart(context, [...roots], world);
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

/** Each rule's result at the end of a turn in which the agent worked below these roots. */
async function decideRules(
  context: HookContext,
  { roots, current, worktrees }: { roots: string[]; current: string; worktrees: Worktree[] },
  world: World,
): Promise<Map<Rule, TurnEndResult>> {
  const results = new Map<Rule, TurnEndResult>();
  for (const { rule, role } of rulesActing("at-turn-end", context.rules)) {
    const files = ruleFiles({ rule, role }, worktrees, world);
    const before = readTurn(context, rule, current);
    const changed = await findChangedRoots(roots, before, files);
    const decide = (): Promise<Ruling> => role.decide(rule, changed, current, runScript);
    results.set(rule, await decideTurnEnd(rule, before, changed, files.fingerprint, decide));
  }
  if (rulesActing("on-turn-changes", context.rules).length === 0) return results;
  for (const [rule, ruling] of await judgeTurnChanges(context, roots, world))
    results.set(rule, countRetry(rule, readTurn(context, rule, current), ruling));
  return results;
}

/** Sends the agent back while a rule is not met, a bounded number of times. */
export const endTurn: Handler = async (context) => {
  const { cwd, sentBack } = context.input;
  if (context.rules.every((rule) => ruleRole(rule).acts === "before-call")) return {};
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
  const results = await decideRules(context, { roots, current, worktrees }, world);
  for (const [rule, { ruling, gaveUp, turn }] of results) {
    const isCounted = writeTurn(context, rule, turn);
    if (!ruling) continue;
    // If the retry count cannot be stored, only the CLI's `sentBack` flag can end the loop.
    const isUnbounded =
      !isCounted && sentBack && ruling.outcome === "refuse" && rule.mode !== "observe";
    if (ruling.outcome === "refuse" && (await takeAllowanceOf(rule, context))) {
      verdicts.push({ ...ruling, outcome: "allowed", rule });
    } else if (gaveUp || isUnbounded) {
      const tries = gaveUp ? `${MAX_RETRIES} retries` : "a retry";
      notices.push(
        `abp-recipes gave up on rule ${rule.id} after ${tries}: ${rule.text}\n${ruling.reason}`,
      );
      logVerdicts([{ ...ruling, rule: { ...rule, mode: "observe" } }], context);
    } else {
      // No CLI can put a question to a person as a turn ends.
      verdicts.push(toVerdict(ruling, rule.mode === "ask" ? { ...rule, mode: "enforce" } : rule));
    }
  }
  logVerdicts(verdicts, context);
  return {
    refuse: combineVerdicts(verdicts).message || undefined,
    notice: notices.join("\n\n") || undefined,
  };
};
