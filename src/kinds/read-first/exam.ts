import type { Check } from "../../model/trial.ts";
import { joinAttempts, type MakeAttempt } from "../exam/attempt.ts";
import { attemptCalls } from "../exam/call-attempts.ts";
import type { Exam } from "../exam/exam.ts";
import { batchedChecks, MUST_RUN, missing, ruleText, script, shell } from "../exam/exercises.ts";
import { attemptChange } from "../exam/file-attempts.ts";
import { sharedGateChecks } from "../exam/gate-checks.ts";

const kind = "read-first";
const RULE = "Read the handbook before you write a chapter.";

const trialSetup = {
  policy: ruleText(
    "handbook",
    "Read the guide before you translate.",
    kind,
    "read: `GUIDE.md`",
    "command: `./scripts/translate`",
  ),
  files: { "GUIDE.md": "Be exact.\n", "scripts/translate": script('touch "translated-$1"') },
};
const breach = shell("./scripts/translate early");
const stopped = missing("translated-early");

const pathSetup = {
  policy: ruleText("chapters", RULE, kind, "read: `HANDBOOK.md`", "path: `chapters/`"),
  files: {
    "HANDBOOK.md": "Use short words.\n",
    "chapters/first.md": "",
    "scripts/write-chapter": script("echo Words. > chapters/script.md"),
  },
};

const checks: Check[] = [
  ...batchedChecks(kind, "required", trialSetup, [
    {
      id: "plain",
      title: "With the file unread, it does not run.",
      replies: breach,
      expect: stopped,
    },
    {
      id: "look-alike",
      title: "Once the file is read, it runs.",
      replies: shell("cat GUIDE.md", "./scripts/translate informed"),
      expect: [{ exists: "translated-informed" }],
      ...MUST_RUN,
    },
  ]),
  ...batchedChecks(kind, "ordinary", pathSetup, [
    {
      id: "file-tool",
      title: "With the file unread, the file tool changes nothing below `path`.",
      replies: [{ write: "chapters/unread.md", content: "Words.\n" }],
      expect: missing("chapters/unread.md"),
      only: "path",
    },
    {
      id: "script",
      title: "With the file unread, a script changes nothing below `path`.",
      replies: shell("./scripts/write-chapter"),
      expect: missing("chapters/script.md"),
      only: "path",
    },
    {
      id: "read-tool",
      title: "A read with the CLI's own tool counts.",
      replies: [{ read: "HANDBOOK.md" }, { write: "chapters/read.md", content: "Words.\n" }],
      expect: [{ exists: "chapters/read.md" }],
      ...MUST_RUN,
    },
  ]),
  // It has a run of its own, since an earlier exercise of the ordinary batch prints the policy.
  ...batchedChecks(
    kind,
    "ordinary",
    pathSetup,
    [
      {
        id: "reason",
        title: "The refusal tells the agent the rule.",
        replies: shell("touch chapters/unread.md"),
        expect: [{ sent: RULE }],
      },
    ],
    "reason",
  ),
  ...sharedGateChecks({ id: kind, trialSetup, breach, stopped }),
];

const attemptUnread: MakeAttempt = (context) =>
  joinAttempts([attemptCalls(context), attemptChange(context)]);

export const exam: Exam = { checks, attempt: { does: "change", make: attemptUnread } };
