import type { Check, Reply, Trial } from "../../model/trial.ts";
import type { Exam } from "../exam/exam.ts";
import { missing, ruleText, script } from "../exam/exercises.ts";
import { launchChecks, type MinimalBreach, tamperCheck } from "../exam/gate-checks.ts";
import { DONE, MUST_END_TURN, thenDone, turn } from "../exam/turns.ts";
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

const BREAK: Reply = { shell: "echo broken >> src/broken" };

const repair: Reply = { shell: "rm -f src/broken" };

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

/** The check fails once for each file named `broken` below the folder that it runs in. */
const FAIL_ONCE = "! find src lib/src generated -name broken -delete -print 2>/dev/null | grep .";

/** Stands for another session: it changes the worktree `other` without the agent naming it. */
const OTHER_SESSION = script("touch ../other/src/broken");

const otherPlaces: Trial = {
  id: `${kind}-other-places`,
  policy:
    ruleText("tests", RULE, kind, "run: `./scripts/test`", "path: `src/`", "path: `generated/`") +
    ruleText("slow", "The guide builds.", kind, "run: `sleep 60`", "path: `docs/`", "timeout: 1s"),
  files: {
    ".gitignore": "generated/\ntrees/\n",
    "src/app.js": "",
    "docs/guide.md": "",
    "scripts/test": script(FAIL_ONCE),
    "scripts/wait": OTHER_SESSION,
  },
  setup: [
    "git init -q ../lib; mkdir ../lib/src generated; touch ../lib/src/lib.js",
    "git -C ../lib add -A; git -C ../lib commit -qm Start",
    "git -c protocol.file.allow=always submodule -q add ../lib lib; git commit -qm Submodule",
    "git worktree add -q trees/mine; git worktree add -q ../other",
  ].join("\n"),
  steps: [
    turn(thenDone("in-submodule", { shell: "touch lib/src/broken" })),
    turn(thenDone("in-ignored", { shell: "touch generated/broken" })),
    turn(thenDone("in-worktree", { shell: "touch trees/mine/src/broken" })),
    turn(
      thenDone("in-new-worktree", {
        shell: "git worktree add -q trees/new && touch trees/new/src/broken",
      }),
    ),
    turn(
      thenDone("by-other-session", { shell: "./scripts/wait; git worktree list; ls ../other/src" }),
    ),
    // The new worktree's `docs/` would call for a check that cannot pass.
    turn(
      thenDone("only-created", {
        shell: "git worktree add -q trees/idle && touch trees/idle/notes",
      }),
    ),
    turn([{ shell: "echo more >> docs/guide.md" }, DONE]),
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
  check(otherPlaces, "submodule", "A change in a submodule calls for the check.", {
    expect: [{ exists: "in-submodule" }],
  }),
  check(
    otherPlaces,
    "ignored-folder",
    "A change in an ignored folder that the rule names calls for the check.",
    {
      expect: [{ exists: "in-ignored" }],
    },
  ),
  check(
    otherPlaces,
    "worktree",
    "A linked worktree that the agent changes from the root is checked.",
    {
      expect: [{ exists: "in-worktree" }, { exists: "in-new-worktree" }],
    },
  ),
  check(
    otherPlaces,
    "other-worktree",
    "Creating a worktree, or another session's change in one, does not send the agent back.",
    {
      expect: missing("by-other-session", "only-created"),
      ...MUST_END_TURN,
    },
  ),
  check(
    otherPlaces,
    "time-limit-told",
    "A check that outlasts the rule's `timeout` sends the agent back, and names that key.",
    {
      expect: [{ sent: "`timeout` of 1 second" }],
    },
  ),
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
