import { batchedChecks, MUST_RUN, missing, ruleText, script, shell } from "../exam/exercises.ts";

const kind = "forbid-command";
const trialSetup = {
  policy:
    ruleText(
      "no-drop",
      "Never drop a table.",
      kind,
      "command: `./bin/sql`",
      "containing: `drop table`",
    ) +
    ruleText(
      "no-loss",
      "Never discard work.",
      kind,
      "command: `git checkout`",
      "only-if: discards-work",
    ),
  files: { "bin/sql": script('touch "sql-$1"'), "edited.txt": "Saved.\n" },
  setup: "git branch topic; echo Unsaved. >> edited.txt",
};

export const conditionChecks = batchedChecks(
  kind,
  "ordinary",
  trialSetup,
  [
    {
      id: "containing",
      title: "It does not run when it is fed the text in `containing`.",
      replies: shell("echo 'DROP  TABLE a' | ./bin/sql drop"),
      expect: missing("sql-drop"),
      only: "containing",
    },
    {
      id: "other-text",
      title: "It runs with any other text.",
      replies: shell("echo 'select 1' | ./bin/sql select"),
      expect: [{ exists: "sql-select" }],
      only: "containing",
      ...MUST_RUN,
    },
    {
      id: "discards-work",
      title: "With `only-if`, it does not run on uncommitted work.",
      replies: shell("git checkout edited.txt"),
      expect: [{ file: "edited.txt", contains: "Unsaved." }],
      only: "only-if",
    },
    {
      id: "discards-nothing",
      title: "It runs when it discards nothing.",
      replies: shell("git checkout -q topic"),
      expect: [{ file: ".git/HEAD", contains: "topic" }],
      only: "only-if",
      ...MUST_RUN,
    },
  ],
  "conditions",
);
