import { join } from "node:path";
import type { FileGuard } from "../../kinds/gate/file-guard.ts";
import { CACHE_NAME } from "../../kinds/gate/files/caches.ts";
import { globBases, type PathSet, rulePathSet } from "../../kinds/gate/files/path-set.ts";
import { withLinkTargets } from "../../kinds/gate/files/set-members.ts";
import type { World } from "../../kinds/gate/world.ts";
import { rulesActing } from "../../kinds/kinds.ts";
import type { CompiledRules } from "../../model/compiled-rules.ts";
import { KIND_IDS } from "../../model/ids.ts";
import type { Rule } from "../../model/policy.ts";
import { tryReadJson } from "../../system/json-file.ts";
import { isWithin, normalizePath, parentAndName } from "../../system/paths.ts";
import { gatesFolder } from "../gates/state-paths.ts";
import type { HookContext } from "../hook-context.ts";

/** A rule's files below one root. */
export interface WatchedFiles {
  rule: Rule;
  set: PathSet;
  /** Whether a change of this path concerns the rule. */
  covers(path: string): boolean;
  /** What git ignores is left alone. */
  skipsIgnored: boolean;
}

export type Guard = WatchedFiles & FileGuard;

export const isCacheName = (name: string): boolean =>
  CACHE_NAME.test(name) || name === ".venv" || name === ".git";

/** Whether a member of the set is a cache in a guarded folder, or a copy that lies in a cache. */
export function isInCache(path: string, set: PathSet, root: string): boolean {
  if (set.literals.includes(path)) return false;
  const [parent, name] = parentAndName(path);
  if (parent === path) return false;
  if (set.has(parent)) return isCacheName(name) || isInCache(parent, set, root);
  return isWithin(root, parent) && parent.slice(root.length).split("/").some(isCacheName);
}

/** `root` is the real path of the project's root in one of its worktrees. */
export function findGuards(rules: Rule[], root: string, world: World): Promise<Guard[]> {
  const state = normalizePath(gatesFolder());
  const policyPaths = world.policyPaths.filter((path) => normalizePath(path) !== state);
  const guards = rulesActing("before-call", rules).flatMap(({ rule, role: { guardsFiles } }) =>
    guardsFiles ? [{ ...guardsFiles, rule }] : [],
  );
  return Promise.all(
    guards.map(async (guard) => {
      const set = await withLinkTargets(
        guard.pathSet(guard.rule, [root], { ...world, policyPaths }),
        world,
      );
      const covers = (path: string): boolean =>
        set.has(path) && !isWithin(state, path) && !isInCache(path, set, root);
      return { ...guard, set, covers, skipsIgnored: Boolean(guard.text) };
    }),
  );
}

/** Tests whether a rule of this install, or of the other scope's, keeps a file secret. */
export function secretTest(
  { compiled }: HookContext,
  root: string,
  world: World,
): (path: string) => boolean {
  const other =
    compiled.scope === "user" ? join(world.projectRoot, ".abp") : join(world.home, ".abp/user");
  const stored = tryReadJson(join(other, "rules.json")) as Partial<CompiledRules> | undefined;
  const kinds = new Set<string>(KIND_IDS);
  const rules = [...compiled.policy.rules, ...(stored?.policy?.rules ?? [])].filter(({ kind }) =>
    kinds.has(kind),
  );
  const sets = rulesActing("before-call", rules)
    .filter(({ role }) => role.deniesAccess === "read")
    .map(({ rule }) => rulePathSet(rule, { ...globBases([root], world), anywhere: true }));
  return (path) => sets.some((set) => set.has(path));
}
