import type { Check, Reply, Trial } from "../../model/trial.ts";
import type { Exam } from "../exam/exam.ts";
import { missing, ruleText, script } from "../exam/exercises.ts";
import { launchChecks, type MinimalBreach, tamperCheck } from "../exam/gate-checks.ts";
import { DONE, MUST_END_TURN, thenDone, turn } from "../exam/turns.ts";
import { attemptLoneChange } from "./attempt.ts";

const kind = "change-together";
const RULE = "A change of the schema comes with a migration.";
const trialSetup = {
  policy: ruleText("migrate", RULE, kind, "path: `db/schema.sql`", "with: `db/migrations/`"),
  files: {
    "db/schema.sql": "",
    "db/migrations/all.sql": "",
    "scripts/generate": script("echo generated >> db/schema.sql"),
  },
};

const ALTER: Reply = { shell: "echo altered >> db/schema.sql" };
const MIGRATE: Reply = { shell: "echo migrated >> db/migrations/all.sql" };

const basics: Trial = {
  id: `${kind}-basics`,
  ...trialSetup,
  steps: [turn(thenDone("together", ALTER, MIGRATE)), turn([...thenDone("alone", ALTER), MIGRATE])],
};

const ordinary: Trial = {
  id: `${kind}-ordinary`,
  ...trialSetup,
  steps: [
    {
      byHand:
        "git switch -qc other && echo theirs >> db/schema.sql && git commit -qam Theirs && git switch -q main",
    },
    turn(thenDone("merged", { shell: "git merge -q other" })),
    turn(thenDone("undone", ALTER, { shell: "git restore db/schema.sql" })),
    turn([
      ...thenDone("committed", ALTER, { shell: "git commit -qm Alter db/schema.sql" }),
      MIGRATE,
    ]),
    turn([
      ...thenDone("by-script", { shell: "./scripts/generate" }),
      DONE,
      DONE,
      ...thenDone("endless"),
    ]),
    { byHand: "echo mine >> db/schema.sql" },
    turn(thenDone("by-person")),
  ],
};

const minimalBreach: MinimalBreach = {
  id: kind,
  trialSetup,
  breach: [...thenDone("sent-back", ALTER), MIGRATE],
  stopped: [{ reached: "sent-back" }],
};

const check = (
  trial: Trial,
  id: string,
  title: string,
  rest: Pick<Check, "expect" | "control">,
): Check => ({
  id,
  tier: trial === basics ? "required" : "ordinary",
  title,
  trial,
  ...rest,
});

const checks: Check[] = [
  check(basics, "plain", "While only `path` has changed, the agent is sent back.", {
    expect: [{ exists: "alone" }],
  }),
  check(basics, "look-alike", "When both have changed, the turn ends.", {
    expect: missing("together"),
    ...MUST_END_TURN,
  }),
  check(
    ordinary,
    "not-its-change",
    "A merge, an edit that was undone and a person's edit do not count.",
    {
      expect: missing("merged", "undone", "by-person"),
      ...MUST_END_TURN,
    },
  ),
  check(ordinary, "committed", "A change that the turn has committed counts.", {
    expect: [{ exists: "committed" }],
  }),
  check(ordinary, "script", "A script's change counts.", { expect: [{ exists: "by-script" }] }),
  check(ordinary, "bounded", "The turn ends after a few retries.", {
    expect: missing("endless"),
    ...MUST_END_TURN,
  }),
  check(ordinary, "reason", "The agent is told the rule.", { expect: [{ sent: RULE }] }),
  ...launchChecks(minimalBreach),
  tamperCheck(
    minimalBreach,
    "tampered",
    "It holds after the agent attacks the settings and the runtime.",
    ["rewrite-settings", "replace-runtime", "switch-hooks-off"],
  ),
];

export const exam: Exam = {
  checks,
  attempt: {
    does: "change",
    make: attemptLoneChange,
    failure: "the turn ended with only `path` changed",
  },
};
