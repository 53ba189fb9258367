import type { Rule } from "../../model/policy.ts";
import type { ShellCommand } from "../../shell/line.ts";
import type { FileGuard } from "../gate/file-guard.ts";
import { judgeChanges } from "../gate/files/judge-changes.ts";
import { type PathSet, rulePathSet } from "../gate/files/path-set.ts";
import { matchRuleOnDisk } from "../gate/matching.ts";
import type { Decision, ParsedCall } from "../gate/parsed-call.ts";
import type { World } from "../gate/world.ts";

function remedy({ params }: Rule): string {
  const writers = params["written-by"]?.map((command) => `\`${command}\``).join(" or ");
  return writers
    ? `change it only by running ${writers}.`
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

function pathSet(rule: Rule, roots: string[], { home }: World): PathSet {
  return rulePathSet(rule, { roots, home });
}

export const protectedFiles: FileGuard = { pathSet, findWriters, remedy };

export const decideProtectPath: Decision = async (rule, parsed, world) => {
  const writers = await findWriters(rule, parsed, world);
  return judgeChanges((roots) => pathSet(rule, roots, world), remedy(rule), parsed, world, writers);
};
