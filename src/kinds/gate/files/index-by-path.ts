import { basename, dirname } from "pathe";
import type { Rule } from "../../../model/policy.ts";
import { joinPath } from "../../../system/paths.ts";
import { groupByKeys, type Indexer } from "../rule-index.ts";
import { rootsAround } from "../worktrees.ts";
import type { World } from "../world.ts";
import { foldPath } from "./folding.ts";
import { isGlob } from "./path-set.ts";
import { findTargets } from "./targets.ts";

/** With more of the rules' paths in one folder than this, listing it is quicker than looking for each. */
const FEW_PATHS = 16;

/** A glob that may not start from the project's root, or may leave it. */
const LEAVES_ROOT = /^[~/%$]|[:\\]|\.\./;

/** The path from the project's root up to a glob's first wildcard, at or below which are all its members. */
function fixedPart(glob: string): string | undefined {
  const names = glob.split("/").filter((name) => name !== "" && name !== ".");
  const firstWildcard = names.findIndex(isGlob);
  const fixed = names.slice(0, firstWildcard < 0 ? undefined : firstWildcard).join("/");
  return fixed && !LEAVES_ROOT.test(glob) ? fixed : undefined;
}

const toKey = (name: string): string => foldPath(name, "both");

async function listPresent(folder: string, names: Set<string>, world: World): Promise<string[]> {
  const listed = new Set((await world.list(folder)).map(({ name }) => toKey(name)));
  return listed.size === 0 ? [] : [...names].filter((name) => listed.has(toKey(name)));
}

/** Those of the names in a folder that are links to something of another name. */
async function findLinks(folder: string, names: Set<string>, world: World): Promise<string[]> {
  const present = names.size <= FEW_PATHS ? [...names] : await listPresent(folder, names, world);
  const real = await Promise.all(present.map((name) => world.realPath(joinPath(folder, name))));
  return present.filter((name, index) => toKey(basename(real[index] ?? "")) !== toKey(name));
}

/**
 * For rules that speak only of a call that reads, or changes, their `path`. A rule is filed under the
 * last name of its fixed part, which every path that it covers holds, unless that name is a link.
 */
export function indexByPath(access: "read" | "change"): Indexer {
  return (rules) => {
    const fixedParts = ({ params }: Rule): string[] =>
      (params.path ?? []).flatMap((glob) => fixedPart(glob) ?? []);
    const unfiled = rules.filter(({ params }) => !(params.path ?? []).every(fixedPart));
    const byName = groupByKeys(rules, (rule) =>
      fixedParts(rule).map((path) => toKey(basename(path))),
    );
    const namesByFolder = new Map<string, Set<string>>();
    for (const path of rules.flatMap(fixedParts)) {
      const names = namesByFolder.get(dirname(path)) ?? new Set<string>();
      namesByFolder.set(dirname(path), names.add(basename(path)));
    }

    return async (parsed, world) => {
      const targets = await findTargets(access, parsed, world);
      if (targets.length === 0) return [];
      if (targets.some(({ below, complete }) => below || !complete)) return rules;
      const paths = targets.flatMap((target) => target.paths);
      const roots = await rootsAround(paths, parsed, world);
      const links = roots.flatMap((root) =>
        [...namesByFolder].map(([folder, names]) =>
          findLinks(joinPath(root, folder), names, world),
        ),
      );
      const names = [
        ...paths.flatMap((path) => path.split("/")),
        ...(await Promise.all(links)).flat(),
      ];
      return [
        ...unfiled,
        ...[...new Set(names.map(toKey))].flatMap((key) => byName.get(key) ?? []),
      ];
    };
  };
}
