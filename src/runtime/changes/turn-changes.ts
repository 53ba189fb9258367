import { parseCall } from "../../kinds/gate/parsed-call.ts";
import type { Ruling } from "../../kinds/gate/verdict.ts";
import type { World } from "../../kinds/gate/world.ts";
import { rulesActing } from "../../kinds/kinds.ts";
import type { Rule } from "../../model/policy.ts";
import type { JsonObject } from "../../system/json.ts";
import { readSessionState, writeSessionState } from "../gates/session-state.ts";
import type { HookContext } from "../hook-context.ts";
import { findChanges } from "./compare.ts";
import { isInCache, type WatchedFiles } from "./guards.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";

const STATE = "turn-snapshots";

function snapshotRoot(
  context: HookContext,
  root: string,
  world: World,
  earlier?: Snapshot,
): Promise<Snapshot> {
  const guards = rulesActing("on-turn-changes", context.rules).map(
    ({ rule, role }): WatchedFiles => {
      const set = role.watchedFiles(rule, [root], world);
      const covers = (path: string): boolean => set.has(path) && !isInCache(path, set, root);
      return { rule, set, covers, skipsIgnored: true };
    },
  );
  return takeSnapshot(context, { root, guards, earlier }, world);
}

/** Notes the watched files below these roots, as they are when a turn begins. */
export async function noteFilesAtTurnStart(
  context: HookContext,
  roots: string[],
  world: World,
): Promise<void> {
  const snapshots: Snapshot[] = [];
  for (const root of roots)
    snapshots.push(await snapshotRoot(context, await world.realPath(root), world));
  writeSessionState(context, STATE, { snapshots } as unknown as JsonObject);
}

/** A worktree that was made during the turn began with no changes. */
function asCreated({ root, git }: Snapshot): Snapshot {
  const mark = { reflogBytes: 0, stashes: git?.mark.stashes ?? [], mergeStamps: [] };
  return { root, at: 0, files: {}, git: git && { ...git, mark } };
}

/** Judges what the agent itself changed in this turn. A pull or a branch switch does not count. */
export async function judgeTurnChanges(
  context: HookContext,
  roots: string[],
  world: World,
): Promise<Map<Rule, Ruling>> {
  const rulings = new Map<Rule, Ruling>();
  const { snapshots } = readSessionState(context, STATE);
  if (!Array.isArray(snapshots)) return rulings;
  const noCall = parseCall({ tool: "", input: {}, cwd: world.projectRoot, actions: [] }, world);
  for (const root of await Promise.all(roots.map((each) => world.realPath(each)))) {
    const before = (snapshots as unknown as Snapshot[]).find((each) => each.root === root);
    const after = await snapshotRoot(context, root, world, before);
    const changed = findChanges(before ?? asCreated(after), after, noCall, 0).map(
      ({ path }) => path,
    );
    for (const { rule, role } of rulesActing("on-turn-changes", context.rules)) {
      const ruling = role.decide(rule, changed, root, world);
      if (ruling && rulings.get(rule)?.outcome !== "refuse") rulings.set(rule, ruling);
    }
  }
  return rulings;
}
