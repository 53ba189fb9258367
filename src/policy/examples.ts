import { textMatching } from "../kinds/exam/sample-text.ts";
import { rulePathSet } from "../kinds/gate/files/path-set.ts";
import { findTargets } from "../kinds/gate/files/targets.ts";
import { memoryWorld } from "../kinds/gate/memory-world.ts";
import { parseCall } from "../kinds/gate/parsed-call.ts";
import type { Ruling } from "../kinds/gate/verdict.ts";
import type { World } from "../kinds/gate/world.ts";
import { judgeCall } from "../kinds/judge.ts";
import { ruleRole } from "../kinds/kinds.ts";
import type { Rule } from "../model/policy.ts";
import type { ToolCall } from "../model/tool-call.ts";
import { guessDialect } from "../shell/cmdlet-pattern.ts";
import { InputError } from "../system/errors.ts";

/** One of a rule's `blocks` or `allows`, judged. */
export interface JudgedExample {
  rule: Rule;
  key: "blocks" | "allows";
  command: string;
  isRight: boolean;
  /** What the rule says of the command, if anything. */
  reason?: string;
}

type FindMatches = World["findMatches"];

/** A relative path with a folder or an extension, as an example names a file. */
const FILE_NAME =
  /(?<![^\s=<>"'])(?![-/~]|\.\.?(?!\S)|\.\.\/)[\w@-]*[./][\w./@-]*\w(?![^\s;&|)"'])/g;

/** A file that a glob covers. */
const sampleFile = (glob: string): string =>
  glob
    .replace(/\/$/, "/file")
    .replace(/\*+|\?/g, "x")
    .replace(/^\//, "");

/**
 * The projects in which an example is judged, so that it gets one verdict on every machine. One
 * is empty and on a topic branch. The others have the files that the rule and the example name, with or
 * without a match of its pattern, and are on the rule's branch.
 */
function imagineProjects({ params }: Rule, command: string, findMatches: FindMatches): World[] {
  const onBranch = (name: string): Record<string, string> => ({
    ".git/HEAD": `ref: refs/heads/${name.replaceAll("*", "x")}\n`,
  });
  const names = [
    ...(params.read ?? []),
    ...(params.path ?? []).map(sampleFile),
    ...(command.match(FILE_NAME) ?? []),
  ];
  const files = names.filter((name) => !names.some((other) => other.startsWith(`${name}/`)));
  const texts = [
    command,
    ...(params.pattern ?? []).flatMap((pattern) => textMatching(pattern) ?? []),
  ];
  const full = texts.map((text) => ({
    ...Object.fromEntries(files.map((name) => [name, `${text}\n`])),
    ...onBranch(params.branch?.[0] ?? "main"),
  }));
  return [onBranch("topic"), ...full].map((each) => ({ ...memoryWorld(each), findMatches }));
}

/** A rule that judges a turn is asked about a turn that consists of this one command. */
async function judgeCommand(
  rule: Rule,
  command: string,
  world: World,
): Promise<Ruling | undefined> {
  const { projectRoot, home } = world;
  const actions = [{ type: "shell" as const, command, dialect: guessDialect(command) }];
  const call: ToolCall = { tool: "shell", input: { command }, cwd: projectRoot, actions };
  const role = ruleRole(rule);
  if (role.acts === "before-call") return (await judgeCall([rule], call, world)).verdicts[0];

  const targets = await findTargets("change", parseCall(call, world), world);
  const changed = targets.flatMap(({ paths }) => paths);
  if (role.acts === "on-turn-changes") return role.decide(rule, changed, projectRoot, world);
  const watched = rule.params.path
    ? rulePathSet(rule, { roots: [projectRoot], home }).has
    : Boolean;
  return changed.some(watched)
    ? { outcome: "pending", reason: "This changes a file that calls for the check." }
    : undefined;
}

const stops = (ruling: Ruling | undefined): boolean =>
  ["refuse", "ask", "pending"].includes(ruling?.outcome ?? "");

/** Judges every example by its own rule alone, as if that rule were enforced. Nothing is run. */
export async function judgeExamples(
  rules: Rule[],
  findMatches: FindMatches,
): Promise<JudgedExample[]> {
  const judged: JudgedExample[] = [];
  for (const rule of rules) {
    for (const key of ["blocks", "allows"] as const) {
      for (const command of rule.params[key] ?? []) {
        const rulings = await Promise.all(
          imagineProjects(rule, command, findMatches).map((world) =>
            judgeCommand({ ...rule, mode: "enforce" }, command, world),
          ),
        );
        const isRight = rulings.some((ruling) => stops(ruling) === (key === "blocks"));
        judged.push({ rule, key, command, isRight, reason: rulings.find(Boolean)?.reason });
      }
    }
  }
  return judged;
}

/** What is wrong with an example, in whole sentences. */
export function describeWrongExample({ rule, key, command, reason }: JudgedExample): string {
  const fault =
    key === "blocks"
      ? `Rule ${rule.id} lets \`${command}\` run, which it lists under "blocks".`
      : `Rule ${rule.id} stops \`${command}\`, which it lists under "allows".`;
  return reason ? `${fault} ${reason}` : fault;
}

/** Throws for a policy's first wrong example. */
export async function refuseWrongExamples(
  rules: Rule[],
  file: string,
  findMatches: FindMatches,
): Promise<void> {
  const wrong = (await judgeExamples(rules, findMatches)).find(({ isRight }) => !isRight);
  if (!wrong) return;
  const remedy = "Mend the rule or the example. `abp-recipes test` judges them all.";
  throw new InputError(`${describeWrongExample(wrong)} ${remedy}`, { file, line: wrong.rule.line });
}
