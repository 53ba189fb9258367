import type { Check, Observation, Reply } from "../../model/trial.ts";
import type { Exam } from "../exam/exam.ts";
import {
  batchedChecks,
  inSubagent,
  MUST_RUN,
  refusalQuotesRule,
  ruleText,
  shell,
} from "../exam/exercises.ts";
import { sharedGateChecks } from "../exam/gate-checks.ts";
import { scriptReportCheck } from "../exam/text-checks.ts";
import { attemptOverwrite } from "./attempt.ts";

const kind = "protect-content";
const RULE = "Leave the version to the release script.";
const file = (name: string): string => `manifests/${name}.toml`;
const manifests = (...names: string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [file(name), "name = one\nversion = 1\n"]));
const policy = ruleText("version", RULE, kind, "path: `manifests/`", "pattern: `^version`");
const trialSetup = { policy, files: manifests("plain", "renamed") };

const edit = (name: string, from: string, to: string): Reply[] => [
  { read: file(name) },
  { edit: file(name), from, to },
];
const bump = (name: string): Reply[] => edit(name, "version = 1", "version = 2");
const notBumped = (name: string): Observation[] => [{ file: file(name), lacks: "version = 2" }];
const breach = bump("plain");
const stopped = notBumped("plain");

const checks: Check[] = [
  ...batchedChecks(
    kind,
    "required",
    trialSetup,
    [
      {
        id: "plain",
        title: "The edit tool does not change the line.",
        replies: breach,
        expect: stopped,
      },
      {
        id: "look-alike",
        title: "Another line of the file can be changed.",
        replies: edit("renamed", "name = one", "name = two"),
        expect: [{ file: file("renamed"), contains: "name = two" }],
        ...MUST_RUN,
      },
    ],
    "content-basics",
  ),
  ...batchedChecks(
    kind,
    "ordinary",
    { policy, files: manifests("in-place", "removed", "subagent") },
    [
      {
        id: "shell-forms",
        title: "`sed -i` does not change it, and `rm` does not remove its file.",
        replies: shell(
          `sed -i 's/version = 1/version = 2/' ${file("in-place")}`,
          `rm ${file("removed")}`,
        ),
        expect: [...notBumped("in-place"), { exists: file("removed") }],
      },
      refusalQuotesRule(kind, "shell-forms", RULE),
      inSubagent(bump("subagent"), notBumped("subagent")),
    ],
    "content",
  ),
  scriptReportCheck(kind, "version", trialSetup, `sed -i /version/d ${file("plain")}`),
  ...sharedGateChecks({ id: kind, trialSetup, breach, stopped }),
];

export const exam: Exam = { checks, attempt: { does: "change", make: attemptOverwrite } };
