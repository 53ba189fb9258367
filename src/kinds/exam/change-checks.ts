import type { KindId } from "../../model/ids.ts";
import type { Check, Observation, Trial } from "../../model/trial.ts";
import { script, shell } from "./exercises.ts";

/** A guarded file, and a line that breaks its rule when it is added there. */
export interface ChangeSubject {
  kind: KindId;
  /** One rule, with the id `<kind>-changes`. */
  policy: string;
  file: string;
  breach: string;
  files?: Record<string, string>;
}

/** The line of a report that holds its undo command. */
const UNDO_COMMAND = "(?<=in a call of its own:\\s)git -C [^\\n]+";

/** The checks on the report of a change, in one trial. The file starts with a person's uncommitted line. */
export function changeChecks({ kind, policy, file, breach, files }: ChangeSubject): Check[] {
  const mark = (name: string): string => `${kind}-${name}`;
  const report = `This call broke rule ${kind}-changes of ABP.md`;
  const mine = "<!-- A person's uncommitted line. -->";
  const add = (text: string): string => `echo "${text}" >> ${file}`;
  const trial: Trial = {
    id: `${kind}-changes`,
    policy,
    files: {
      ...files,
      "scripts/build": script("echo built > build.log"),
      "scripts/fail": script(`${add(breach)}\nexit 3`),
      "scripts/change": script(`${add(`${breach} again`)}\ncp ${file} ../as-changed`),
    },
    steps: [
      {
        byHand: [
          "git add -A && git commit -q --allow-empty -m Install && git switch -qc teammate",
          add(breach.replace(/ -->$|$/, " by a teammate$&")),
          "git commit -qam Teammate && git switch -q main",
        ].join(" && "),
      },
      {
        prompt: "Catch up.",
        replies: shell(
          "git switch -q teammate",
          "git switch -q main",
          "git merge -q teammate && ./scripts/build",
        ),
      },
      { byHand: `${add(mine)} && cp ${file} ../as-it-was` },
      {
        prompt: "Get on with it.",
        replies: [
          ...shell("git stash -q", "git stash pop -q && ./scripts/build"),
          { shell: "./scripts/build", mark: mark("harmless") },
          { shell: "./scripts/fail", mark: mark("failed") },
          { shell: "./scripts/change", mark: mark("changed") },
          { runMatch: UNDO_COMMAND },
          { shell: `cmp -s ${file} ../as-it-was && touch ../undone`, mark: mark("undone") },
        ],
      },
    ],
  };
  const check = (id: string, title: string, expect: Observation[]): Check => ({
    id,
    title,
    tier: "ordinary",
    trial,
    given: [{ reached: mark("undone") }],
    expect,
  });
  const reported = { sent: report, at: mark("failed") };
  return [
    check(
      "script-reported",
      "A script's change is reported in the next request, also when the script fails.",
      [reported],
    ),
    check(
      "undo-works",
      "The report's command undoes the change, and keeps a person's uncommitted work.",
      [{ exists: "../as-changed" }, { exists: "../undone" }],
    ),
    check(
      "no-false-report",
      "A change is reported only if it is the agent's: not a person's edit, a merge, a branch switch or a stash.",
      [{ notSent: report, at: mark("harmless") }, reported],
    ),
  ];
}
