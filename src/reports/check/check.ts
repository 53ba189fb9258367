import { posix } from "node:path";
import { relative } from "pathe";
import { memoryWorld } from "../../kinds/gate/memory-world.ts";
import { ownRemedy } from "../../kinds/gate/verdict.ts";
import type { World } from "../../kinds/gate/world.ts";
import type { Rule } from "../../model/policy.ts";
import { findMatches } from "../../runtime/gates/disk-world.ts";
import { normalizePath } from "../../system/paths.ts";
import { type BaseProject, readBaseProject } from "./base-policy.ts";
import { absolutePath, type Fault } from "./branch.ts";
import { listChanges, listCommits } from "./history.ts";
import { judgeRule } from "./judge-rule.ts";
import { findRange } from "./range.ts";

export interface CheckRequest {
  cwd: string;
  home: string;
  ref: string;
  /** The policy's absolute path, if it is not the project's `ABP.md`. */
  policyFile?: string;
}

type NamedRule = { rule: string } & Pick<Rule, "kind" | "text">;

export interface CheckFinding extends NamedRule, Omit<Fault, "needsReview"> {
  /** Only a `breach` fails the check. */
  outcome: "breach" | "observed" | "review";
  instead?: string;
}

export interface CheckResult {
  ref: string;
  base: string;
  mergeBase: string;
  head: string;
  /** From the repository's root. */
  policyFile: string;
  /** False for the branch that adds the policy, which no rule judges yet. */
  baseHasPolicy: boolean;
  commits: number;
  files: number;
  findings: CheckFinding[];
  rules: (NamedRule & { judged: boolean; limit?: string })[];
}

/** A pattern sees LF line ends, as its author most likely did, unless it looks for a CR itself. */
function findMatchesWithAnyLineEnds(pattern: string, text: string): string[] {
  return findMatches(pattern, pattern.includes("\\r") ? text : text.replaceAll("\r\n", "\n"));
}

function createWorld(top: string, home: string, project: BaseProject): World {
  const ownPaths = project.ownPaths.map((path) => absolutePath({ top }, path));
  return {
    ...memoryWorld(),
    projectRoot: absolutePath({ top }, project.root),
    home: normalizePath(home),
    policyPaths: [...ownPaths, ...project.settingsPaths],
    findMatches: findMatchesWithAnyLineEnds,
  };
}

const nameRule = ({ id, kind, text }: Rule): NamedRule => ({ rule: id, kind, text });

function toFinding(rule: Rule, { needsReview, ...fault }: Fault): CheckFinding {
  if (needsReview || rule.mode === "ask") return { outcome: "review", ...nameRule(rule), ...fault };
  const outcome = rule.mode === "observe" ? "observed" : "breach";
  return { outcome, ...nameRule(rule), ...fault, instead: ownRemedy(rule) };
}

/** Judges what `HEAD` has and `ref` lacks, by the policy that `ref` has. It reads only from git. */
export function checkBranch({ cwd, home, ref, policyFile }: CheckRequest): CheckResult {
  const range = findRange(cwd, ref);
  const { top, folder, ...ids } = range;
  const named = policyFile && posix.join(folder, relative(cwd, policyFile));
  const project = readBaseProject(range, ref, named);
  const world = createWorld(top, home, project);
  const branch = { top, world, changes: listChanges(range), commits: listCommits(range) };
  const results = (project.policy?.rules ?? []).map((rule) => ({
    rule,
    ...judgeRule(rule, branch),
  }));
  return {
    ref,
    ...ids,
    policyFile: project.policyFile,
    baseHasPolicy: Boolean(project.policy),
    commits: branch.commits.length,
    files: branch.changes.length,
    findings: results.flatMap(({ rule, faults }) => faults.map((fault) => toFinding(rule, fault))),
    rules: results.map(({ rule, isJudged, limit }) => ({
      ...nameRule(rule),
      judged: isJudged,
      limit,
    })),
  };
}
