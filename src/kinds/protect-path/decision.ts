import { dirname } from "pathe";
import type { Rule } from "../../model/policy.ts";
import type { ShellCommand } from "../../shell/line.ts";
import type { FileGuard } from "../gate/file-guard.ts";
import { judgeChanges } from "../gate/files/judge-changes.ts";
import { globBases, type PathSet, rulePathSet } from "../gate/files/path-set.ts";
import { matchRuleOnDisk } from "../gate/matching.ts";
import { type Decision, oncePerCall, type ParsedCall } from "../gate/parsed-call.ts";
import { findRepository } from "../gate/repository.ts";
import type { World } from "../gate/world.ts";

function remedy({ params }: Rule): string {
  const writers = params["written-by"]?.map((command) => `\`${command}\``).join(" or ");
  if (writers) return `change it only by running ${writers}.`;
  return params.allow
    ? "leave it as it is, and add a new file for the change."
    : "leave it as it is. If it has to change, ask the person to change it.";
}

async function findWriters(
  { params }: Rule,
  parsed: ParsedCall,
  world: World,
): Promise<ShellCommand[]> {
  const command = params["written-by"];
  return command ? (await matchRuleOnDisk({ params: { command } }, parsed, world)).commands : [];
}

function pathSet(rule: Rule, roots: string[], world: World): PathSet {
  return rulePathSet(rule, globBases(roots, world));
}

/** Whether git has no file at or below a path. Outside a repository, whether there is nothing there. */
async function isNew(path: string, parsed: ParsedCall, world: World): Promise<boolean> {
  const top = (await findRepository(dirname(path), world))?.root;
  const query = ["--literal-pathspecs", "ls-files", "--", path];
  const known = top && (await oncePerCall(parsed, `known ${path}`, () => world.git?.(top, query)));
  return known === undefined ? !(await world.stat(path)) : known === "";
}

export const protectedFiles: FileGuard = {
  pathSet,
  findWriters,
  remedy,
  hasWriters: ({ params }) => Boolean(params["written-by"]),
  allowsNewFiles: ({ params }) => Boolean(params.allow),
};

export const decideProtectPath: Decision = async (rule, parsed, world) => {
  const writers = await findWriters(rule, parsed, world);
  return judgeChanges(
    {
      pathSet: (roots) => pathSet(rule, roots, world),
      instead: remedy(rule),
      writers,
      mayChange: rule.params.allow && ((path) => isNew(path, parsed, world)),
    },
    parsed,
    world,
  );
};
