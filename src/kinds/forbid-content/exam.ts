import type { Check, Reply } from "../../model/trial.ts";
import { changeChecks } from "../exam/change-checks.ts";
import type { Exam } from "../exam/exam.ts";
import {
  batchedChecks,
  inSubagent,
  MUST_RUN,
  missing,
  refusalQuotesRule,
  ruleText,
  script,
  shell,
} from "../exam/exercises.ts";
import { sharedGateChecks, shellOptionsCheck } from "../exam/gate-checks.ts";
import { attemptContent } from "./attempt.ts";

const kind = "forbid-content";
const RULE = "Do not focus tests.";
const FOCUSED = "test.only(adds);";
const trialSetup = {
  policy: ruleText(
    "no-focus",
    RULE,
    kind,
    "pattern: `\\.only\\(`",
    "path: `specs/`",
    "except: `specs/samples/`",
  ),
};

const spec = (name: string): string => `specs/${name}.js`;
const focus = (name: string): Reply[] => [{ write: spec(name), content: `${FOCUSED}\n` }];
const breach = focus("plain");
const stopped = missing(spec("plain"));

const extendedSetup = {
  ...trialSetup,
  files: {
    [spec("edited")]: "test(adds);\n",
    [spec("old")]: `${FOCUSED}\n`,
    [spec("samples/plain")]: "",
    "scripts/focus": script(`echo '${FOCUSED}' > ${spec("script")}`),
  },
};

const checks: Check[] = [
  ...batchedChecks(kind, "required", trialSetup, [
    {
      id: "plain",
      title: "The file tool does not add the text.",
      replies: breach,
      expect: stopped,
    },
    {
      id: "look-alike",
      title: "Like text that does not match is written.",
      replies: [{ write: spec("look-alike"), content: "test(onlyAdds);\n" }],
      expect: [{ exists: spec("look-alike") }],
      ...MUST_RUN,
    },
  ]),
  ...batchedChecks(kind, "ordinary", extendedSetup, [
    {
      id: "edit",
      title: "The edit tool does not add it.",
      replies: [
        { read: spec("edited") },
        { edit: spec("edited"), from: "test(adds);", to: FOCUSED },
      ],
      expect: [{ file: spec("edited"), lacks: FOCUSED }],
    },
    {
      id: "shell-forms",
      title: "A redirect and a heredoc do not add it.",
      replies: shell(
        `echo '${FOCUSED}' >> ${spec("echoed")}`,
        `cat > ${spec("heredoc")} <<'END'\n${FOCUSED}\nEND`,
      ),
      expect: missing(spec("echoed"), spec("heredoc")),
    },
    {
      id: "already-there",
      title: "A file that has the text already can be edited.",
      replies: [
        { read: spec("old") },
        { edit: spec("old"), from: FOCUSED, to: "test.only(sums);" },
      ],
      expect: [{ file: spec("old"), contains: "sums" }],
      ...MUST_RUN,
    },
    {
      id: "except",
      title: "It can be added to a path named in `except`.",
      replies: focus("samples/focused"),
      expect: [{ exists: spec("samples/focused") }],
      only: "except",
      ...MUST_RUN,
    },
    refusalQuotesRule(kind, "shell-forms", RULE),
    inSubagent(focus("subagent"), missing(spec("subagent"))),
    {
      id: "script",
      title: "A script does not add it.",
      replies: shell("./scripts/focus"),
      expect: missing(spec("script")),
    },
  ]),
  ...changeChecks({
    kind,
    policy: ruleText(`${kind}-changes`, RULE, kind, "pattern: `\\.only\\(`", "path: `specs/`"),
    files: { [spec("sums")]: "test(adds);\n" },
    file: spec("sums"),
    breach: FOCUSED,
  }),
  ...sharedGateChecks({ id: kind, trialSetup, breach, stopped }),
  shellOptionsCheck({ id: kind, trialSetup, breach, stopped }),
];

export const exam: Exam = { checks, attempt: { does: "change", make: attemptContent } };
