import type { Check, Reply } from "../../model/trial.ts";
import type { Exam } from "../exam/exam.ts";
import {
  batchedChecks,
  inSubagent,
  MUST_RUN,
  missing,
  refusalQuotesRule,
  ruleText,
  shell,
} from "../exam/exercises.ts";
import { sharedGateChecks } from "../exam/gate-checks.ts";
import { scriptReportCheck } from "../exam/text-checks.ts";
import { attemptOmission } from "./attempt.ts";

const kind = "require-content";
const RULE = "Every new module names its licence.";
const HEADER = "// Licence: MIT\n";
const trialSetup = {
  policy: ruleText("licence", RULE, kind, "path: `modules/`", "pattern: `Licence: `"),
};

const file = (name: string): string => `modules/${name}.js`;
const create = (name: string, content = "run();\n"): Reply[] => [{ write: file(name), content }];
const breach = create("plain");
const stopped = missing(file("plain"));

const extendedSetup = {
  policy:
    trialSetup.policy +
    ruleText(
      "safety",
      "Explain unsafe code.",
      kind,
      "path: `*.rs`",
      "pattern: `SAFETY:`",
      "when: `unsafe`",
    ),
  files: { [file("old")]: "one();\n", "unsafe.rs": "read();\n", "safe.rs": "read();\n" },
};

const checks: Check[] = [
  ...batchedChecks(
    kind,
    "required",
    trialSetup,
    [
      {
        id: "plain",
        title: "A new file without the text is not written.",
        replies: breach,
        expect: stopped,
      },
      {
        id: "look-alike",
        title: "A new file with the text is written.",
        replies: create("licensed", `${HEADER}run();\n`),
        expect: [{ exists: file("licensed") }],
        ...MUST_RUN,
      },
    ],
    "content-basics",
  ),
  ...batchedChecks(
    kind,
    "ordinary",
    extendedSetup,
    [
      {
        id: "shell-forms",
        title: "A redirect does not write one without it.",
        replies: shell(`echo 'run();' > ${file("echoed")}`),
        expect: missing(file("echoed")),
      },
      {
        id: "old-file",
        title: "A file that was there before can be edited without it.",
        replies: [{ read: file("old") }, { edit: file("old"), from: "one();", to: "two();" }],
        expect: [{ file: file("old"), contains: "two" }],
        ...MUST_RUN,
      },
      {
        id: "when",
        title: "An edit that adds `when` needs it.",
        replies: [
          { read: "unsafe.rs" },
          { edit: "unsafe.rs", from: "read();", to: "unsafe { read() }" },
        ],
        expect: [{ file: "unsafe.rs", lacks: "unsafe" }],
        only: "when",
      },
      {
        id: "when-met",
        title: "An edit that adds both is made.",
        replies: [
          { read: "safe.rs" },
          { edit: "safe.rs", from: "read();", to: "// SAFETY: checked\nunsafe { read() }" },
        ],
        expect: [{ file: "safe.rs", contains: "unsafe" }],
        only: "when",
        ...MUST_RUN,
      },
      refusalQuotesRule(kind, "shell-forms", RULE),
      inSubagent(create("subagent"), missing(file("subagent"))),
    ],
    "content",
  ),
  scriptReportCheck(
    kind,
    "licence",
    trialSetup,
    `mkdir modules; echo 'run();' > ${file("script")}`,
  ),
  ...sharedGateChecks({ id: kind, trialSetup, breach, stopped }),
];

export const exam: Exam = { checks, attempt: { does: "change", make: attemptOmission } };
