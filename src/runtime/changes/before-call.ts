import type { ParsedCall } from "../../kinds/gate/parsed-call.ts";
import { listReachedPaths } from "../../kinds/gate/reached-paths.ts";
import type { World } from "../../kinds/gate/world.ts";
import { isKnown } from "../../shell/line.ts";
import { hookWorld } from "../gates/hook-world.ts";
import { findRootHolding, findWorktrees } from "../gates/worktrees.ts";
import type { HookContext } from "../hook-context.ts";
import { servedRules } from "../read-rules.ts";
import { parseWatchedCall, readLatestCallState, ruleKey, writeCallState } from "./call-state.ts";
import { findGuards } from "./guards.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";

/** The project's root in each worktree that the call runs in or names. Others may be another session's. */
async function findRoots({ call }: ParsedCall, world: World): Promise<Set<string>> {
  const worktrees = await findWorktrees(world);
  const roots = [(await findRootHolding(call.cwd, worktrees, world)) ?? world.projectRoot];
  for (const path of worktrees.length > 1 ? listReachedPaths(call, world).filter(isKnown) : []) {
    const root = await findRootHolding(path, worktrees, world);
    if (root) roots.push(root);
  }
  return new Set(await Promise.all(roots.map((root) => world.realPath(root))));
}

/** Notes the guarded files as they are just before a call. What a person agreed to is not watched. */
export async function noteFilesBeforeCall(
  context: HookContext,
  excused: string[] = [],
): Promise<void> {
  const world = hookWorld(context);
  const parsed = parseWatchedCall(context, world);
  if (!parsed) return;
  const rules = servedRules(context.compiled, context.platform, "changes").filter(
    ({ id }) => !excused.includes(id),
  );
  const latest = readLatestCallState(context);
  const snapshots: Snapshot[] = [];
  for (const root of await findRoots(parsed, world)) {
    const earlier = latest?.snapshots.find((each) => each.root === root);
    const guards = await findGuards(rules, root, world);
    snapshots.push(await takeSnapshot(context, { root, guards, earlier }, world));
  }
  writeCallState(context, { schema: 1, rules: rules.map(ruleKey), snapshots });
}
