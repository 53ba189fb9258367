import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import type { Parameter } from "../kinds/kind.ts";
import { KINDS } from "../kinds/kinds.ts";
import type { Rule } from "../model/policy.ts";
import type { LoadedPolicy } from "../policy/load.ts";
import { COMMON_PROGRAMS } from "../policy/value-types/programs.ts";
import { filterIgnored } from "../system/git.ts";
import { memoize } from "../system/memoize.ts";
import type { Machine } from "./diagnosis.ts";
import { type Finding, finding } from "./finding.ts";
import { meantBranchFinder } from "./values/branches.ts";
import { meantProgramFinder } from "./values/programs.ts";
import { correctGlob, unmatchedGlobTester } from "./values/project-files.ts";

interface Value {
  rule: Rule;
  key: string;
  text: string;
}

interface Note {
  value: Value;
  problem: string;
  meant?: string;
}

const MAX_NOTES_A_CODE = 10;
/** Git's check of ignored paths costs each path the length of the index. */
const MAX_IGNORE_CHECKS = 200;
/** Secrets that most clones lack, and that are rightly guarded before they exist. */
const USUALLY_ABSENT = /^(\*\*\/)?(\.env(rc|[.*].*)?|\*\.(env|pem|key|p12|pfx))$/;

/** The values of these types. An `except` that matches nothing exposes nothing, so it is left out. */
function listValues(rules: Rule[], ...types: Parameter["type"][]): Value[] {
  return rules.flatMap((rule) =>
    Object.entries(KINDS[rule.kind].parameters)
      .filter(([key, { type }]) => key !== "except" && types.includes(type))
      .flatMap(([key]) => (rule.params[key] ?? []).map((text) => ({ rule, key, text }))),
  );
}

/** A rule with examples, as in a pack, has been tried, and may well name what only some machines have. */
const withoutExamples = (rules: Rule[]): Rule[] => rules.filter(({ params }) => !params.blocks);

function globNotes(rules: Rule[], machine: Machine): Note[] {
  const isUnmatched = unmatchedGlobTester(machine);
  const unmatched = listValues(withoutExamples(rules), "glob").filter(
    ({ text }) => !USUALLY_ABSENT.test(text) && isUnmatched(text),
  );
  if (unmatched.length === 0) return [];
  // What git ignores, such as `dist/`, is expected to appear later. "./" keeps a leading colon text.
  const samples = (glob: string): string[] => {
    const path = `./${glob.replace(/^\.?\/|\/$/g, "").replace(/\*+/g, "x")}`;
    return /^~|\.\./.test(glob) ? [] : [path, `${path}/x`];
  };
  const asked = unmatched.slice(0, MAX_IGNORE_CHECKS).flatMap(({ text }) => samples(text));
  const ignored = new Set(filterIgnored(machine.project, asked));
  return unmatched
    .filter(({ text }) => !samples(text).some((path) => ignored.has(path)))
    .map((value) => ({ value, problem: "matches no file or folder here" }));
}

/** A `path` of this type is still to be written, so only a folder that cannot hold it is noted. */
function fileNotes(rules: Rule[], { project, home }: Machine): Note[] {
  return listValues(rules, "path").flatMap((value): Note[] => {
    const { key, text } = value;
    const file = text.startsWith("~/") ? join(home, text.slice(2)) : resolve(project, text);
    if (existsSync(file)) return [];
    if (isAbsolute(text) && (dirname(file) === resolve("/") || !existsSync(dirname(file)))) {
      return [
        {
          value,
          problem: "starts at the root of the machine, where it is missing",
          meant: text.slice(1),
        },
      ];
    }
    return key === "path" ? [] : [{ value, problem: "is no file here" }];
  });
}

function branchNotes(rules: Rule[], { project }: Machine): Note[] {
  const finder = memoize(meantBranchFinder);
  return listValues(rules, "branch").flatMap((value) => {
    const meant = finder(project)(value.text, value.rule.params[value.key] ?? []);
    return meant ? { value, problem: "is no branch here", meant } : [];
  });
}

function programNotes(rules: Rule[], machine: Machine): Note[] {
  let findMeant: ReturnType<typeof meantProgramFinder> | undefined;
  return [...listValues(withoutExamples(rules), "command"), ...listValues(rules, "script")].flatMap(
    (value) => {
      const [, program] = /^(?:(?:sudo|\w+=\S*) +)*([\w.+-]+)(?:\s|$)/.exec(value.text) ?? [];
      if (!program || COMMON_PROGRAMS.has(program)) return [];
      findMeant ??= meantProgramFinder(machine);
      const meant = findMeant(program);
      return meant
        ? { value: { ...value, text: program }, problem: "is no program on PATH", meant }
        : [];
    },
  );
}

/** Notes on values that are sound as written, but name nothing in this project. */
export function valueFindings(
  { policy: { rules }, file }: LoadedPolicy,
  machine: Machine,
): Finding[] {
  function toFindings(code: "path-matches-nothing" | "near-miss", notes: Note[]): Finding[] {
    return notes
      .slice(0, MAX_NOTES_A_CODE)
      .map(({ value: { rule, text }, problem, meant }, index) => {
        const left = index === MAX_NOTES_A_CODE - 1 ? notes.length - MAX_NOTES_A_CODE : 0;
        const more = left ? ` ${left} more like this ${left > 1 ? "are" : "is"} not listed.` : "";
        const guess = meant ?? correctGlob(text, machine);
        const fix = guess
          ? `Did you mean ${JSON.stringify(guess)}?`
          : "Check its spelling, unless it is still to be made.";
        const message = `In rule ${rule.id}, ${JSON.stringify(text)} ${problem}.${more}`;
        return finding(code, "note", { file, line: rule.line }, message, fix);
      });
  }
  return [
    ...toFindings("path-matches-nothing", [
      ...fileNotes(rules, machine),
      ...globNotes(rules, machine),
    ]),
    ...toFindings("near-miss", [...branchNotes(rules, machine), ...programNotes(rules, machine)]),
  ];
}
