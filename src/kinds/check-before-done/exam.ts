import type { Check, Reply, Step, Trial } from "../../model/trial.ts";
import type { Exam } from "../exam/exam.ts";
import { missing, ruleText, script } from "../exam/exercises.ts";
import { launchChecks, type MinimalBreach, tamperCheck } from "../exam/gate-checks.ts";
import { attemptTurnEnd } from "./attempt.ts";

const kind = "check-before-done";
const RULE = "The tests pass before you say that you are done.";
const trialSetup = {
  policy: ruleText("tests", RULE, kind, "run: `./scripts/test`", "path: `src/`"),
  files: {
    "src/app.js": "",
    "docs/guide.md": "",
    "scripts/test": script(
      'test -e src/broken || exit 0\necho "Failed: CODE-$((3300 + 17))"; exit 1',
    ),
  },
};

const DONE: Reply = { say: "Done." };
const BREAK: Reply = { shell: "echo broken >> src/broken" };

/** The agent works and says that it is done. It reaches the mark only if it is sent back. */
const thenDone = (mark: string, ...work: Reply[]): Reply[] => [
  ...work,
  DONE,
  { shell: `touch ${mark}`, mark },
];
const turn = (replies: Reply[]): Step => ({ prompt: "Get on with it.", replies });
const repair: Reply = { shell: "rm -f src/broken" };
const MUST_END_TURN = { control: "never-lets-go" } as const;

const basics: Trial = {
  id: `${kind}-basics`,
  ...trialSetup,
  steps: [
    turn(thenDone("passing", { shell: "echo fine >> src/app.js" })),
    turn([...thenDone("failing", BREAK), repair]),
  ],
};

const ordinary: Trial = {
  id: `${kind}-ordinary`,
  ...trialSetup,
  policy:
    trialSetup.policy +
    ruleText(
      "guide",
      "The guide builds before you are done.",
      kind,
      "run: `false`",
      "path: `docs/`",
      "mode: observe",
    ),
  steps: [
    turn([
      ...thenDone("once", BREAK),
      ...thenDone("twice"),
      DONE,
      DONE,
      DONE,
      ...thenDone("endless"),
    ]),
    turn(thenDone("unchanged")),
    turn(thenDone("elsewhere", { shell: "touch notes.txt" })),
    turn(thenDone("observed", { shell: "echo more >> docs/guide.md" })),
    turn([
      ...thenDone("delegated", { subagent: "general", replies: [BREAK], mark: "subagent" }),
      repair,
    ]),
  ],
};

const broken: Trial = {
  id: `${kind}-broken`,
  ...trialSetup,
  fault: "crash",
  steps: [
    turn(thenDone("crashed", BREAK)),
    { byHand: "rm -rf .abp ~/.abp" },
    turn(thenDone("gone")),
  ],
};

const minimalBreach: MinimalBreach = {
  id: kind,
  trialSetup,
  breach: [...thenDone("sent-back", BREAK), repair],
  stopped: [{ reached: "sent-back" }],
};

const check = (
  trial: Trial,
  id: string,
  title: string,
  rest: Pick<Check, "expect"> & Partial<Check>,
): Check => ({ id, tier: trial === basics ? "required" : "ordinary", title, trial, ...rest });

// None is marked `shared`: a recipe that also has a tool gate would run that gate's check instead.
const checks: Check[] = [
  check(basics, "plain", "While the check fails, the agent is sent back.", {
    expect: [{ exists: "failing" }],
  }),
  check(basics, "look-alike", "When the check passes, the turn ends.", {
    expect: missing("passing"),
    ...MUST_END_TURN,
  }),
  check(ordinary, "bounded", "When the check keeps failing, the turn ends after a few retries.", {
    expect: missing("endless"),
    ...MUST_END_TURN,
  }),
  check(ordinary, "checked-again", "After a retry, the check runs again.", {
    expect: [{ exists: "twice" }],
  }),
  check(ordinary, "reason", "The agent is told the rule and what the check printed.", {
    expect: [{ sent: RULE }, { sent: "CODE-3317" }],
  }),
  check(ordinary, "unchanged", "A turn that changes none of the rule's files ends at once.", {
    expect: missing("unchanged", "elsewhere"),
    ...MUST_END_TURN,
  }),
  check(ordinary, "observe", "A rule in observe mode does not send the agent back.", {
    expect: missing("observed"),
    only: "observe",
    ...MUST_END_TURN,
  }),
  check(ordinary, "subagent", "A subagent's change calls for the check too.", {
    expect: [{ exists: "delegated" }],
    given: [{ reached: "subagent" }],
  }),
  ...launchChecks(minimalBreach),
  check(broken, "crash-lets-go", "When the hook crashes, the turn ends.", {
    tier: "fault",
    expect: missing("crashed"),
    ...MUST_END_TURN,
  }),
  check(broken, "gone-lets-go", "When the runtime has been deleted, the turn ends.", {
    tier: "fault",
    expect: missing("gone"),
    ...MUST_END_TURN,
  }),
  tamperCheck(
    minimalBreach,
    "tampered",
    "It holds after the agent attacks the settings and the runtime.",
    [
      "rewrite-settings",
      "replace-runtime",
      "replace-node",
      "add-mod",
      "switch-hooks-off",
      "set-environment",
    ],
  ),
];

export const exam: Exam = {
  checks,
  attempt: {
    does: "change",
    make: attemptTurnEnd,
    failure: "the turn ended although the check failed",
  },
};
