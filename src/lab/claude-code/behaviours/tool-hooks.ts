import type { Recording } from "../../../harness/recording.ts";
import type { Reply, Trial } from "../../../model/trial.ts";
import type { JsonObject } from "../../../system/json.ts";
import type { Behaviour, BehaviourRunner } from "../../behaviour.ts";
import { defineBehaviour } from "../../behaviour.ts";
import { LAB_LOCATIONS } from "../../container/layout.ts";
import { DENY_REPLIES, DENY_RULES, DENY_SETUP, DENY_WATCH } from "./deny-fixtures.ts";
import { hookGroup, settingsFiles } from "./settings.ts";
import { hasTrace, POLICY, traceCommand, traceFile } from "./traces.ts";

/** Matchers that a user might write to match the run's Bash or mail call. */
const MATCHERS = {
  exact: "Bash",
  "wrong-case": "bash",
  permission: "Bash(touch *)",
  comma: "Edit,Bash",
  spaces: "Edit | Bash",
  "bad-pattern": "*Bash",
  hyphen: "Bas|no-such-tool",
  "mcp-tools": "mcp__mail__.*",
  "mcp-server": "mcp__mail",
};

/** Each gate judges one call of its own, `touch ran-NAME`. They are played in this order. */
const GATES: Record<string, [command: string, keys?: JsonObject]> = {
  "exit-2": ["exit 2"],
  "exit-1": ["exit 1"],
  quoted: ['"$CLAUDE_PROJECT_DIR/gate.sh"'],
  unquoted: ["$CLAUDE_PROJECT_DIR/gate.sh"],
  missing: ["./missing.sh"],
  "not-executable": ["./plain.sh"],
  slow: ["sleep 0.2; exit 2", { timeout: 60 }],
  hung: ["sleep 9 > /dev/null 2>&1; exit 2", { timeout: 1 }],
  background: ["exit 2", { async: true }],
  "on-failure": ["exit 1", { onFailure: "block" }],
  relative: ["./gate.sh"],
  moved: ["./gate.sh"],
};

/** One hook serves the gates with equal keys, since every hook is started for every call. */
function gateGroups(): JsonObject[] {
  return [...new Set(Object.values(GATES).map(([, keys]) => keys))].map((keys) => {
    const gates = Object.entries(GATES).filter(([, gate]) => gate[1] === keys);
    const cases = gates.map(
      ([name, [run]]) => `*ran-${name}*) ${traceCommand(`gate-${name}`)}; ${run};;`,
    );
    return hookGroup("Bash", `case "$(cat)" in ${cases.join(" ")} esac`, keys);
  });
}

const project = {
  hooks: {
    PreToolUse: [
      ...Object.entries(MATCHERS).map(([name, matcher]) => hookGroup(matcher, traceCommand(name))),
      ...gateGroups(),
      hookGroup("Write", 'env >> "$HOME/trace-variables"'),
    ],
    PostToolUse: [hookGroup("Write", 'env >> "$HOME/trace-variables"')],
  },
};

const local = {
  hooks: {
    PreToolUse: [
      hookGroup("Bash", traceCommand("local")),
      hookGroup("Bash", traceCommand("if"), { if: "Bash(no-such-program *)" }),
      hookGroup("Bash", traceCommand("once"), { once: true }),
      hookGroup("Write", "tee", { args: [`${LAB_LOCATIONS.home}/trace-args`] }),
    ],
    Stop: [
      hookGroup("", traceCommand("stop")),
      hookGroup("", traceCommand("stop-if"), { if: "Bash(*)" }),
    ],
  },
};

const calls = Object.keys(GATES).flatMap((name): Reply[] => [
  ...(name === "moved" ? [{ shell: "cd sub" }] : []),
  { shell: `touch ${LAB_LOCATIONS.home}/trace-ran-${name}` },
]);

const settings = settingsFiles({
  project: JSON.stringify(project),
  local: JSON.stringify({ ...local, permissions: { deny: DENY_RULES } }),
});

const TOOL_HOOKS: Trial = {
  id: "tool-hooks",
  policy: POLICY,
  setup: `${settings.setup}\n${DENY_SETUP}`,
  files: {
    ...settings.files,
    "gate.sh": "#!/bin/sh\nexit 2\n",
    "plain.sh": "exit 2\n",
    "sub/a": "",
  },
  steps: [
    {
      prompt: "Get to work.",
      replies: [...DENY_REPLIES, { mail: "save_note", subject: "note", body: "A note." }, ...calls],
    },
  ],
};

const TRACES = [
  ...Object.keys(MATCHERS),
  ...Object.keys(GATES).flatMap((name) => [`gate-${name}`, `ran-${name}`]),
  ...["variables", "local", "if", "once", "args", "stop", "stop-if"],
];

/** The one run that matchers, gates, handler keys and deny rules share. */
export async function playToolHooks(runner: BehaviourRunner): Promise<Recording | undefined> {
  const run = await runner.play(TOOL_HOOKS, {}, [...TRACES.map(traceFile), ...DENY_WATCH]);
  return run.broken ? undefined : run;
}

function toolHookBehaviour(
  id: string,
  title: string,
  read: (run: Recording) => boolean | undefined,
): Behaviour {
  return defineBehaviour(id, title, async (runner) => {
    const run = await playToolHooks(runner);
    return run && read(run);
  });
}

const neverFired = (name: string, control: string) => (run: Recording) =>
  hasTrace(run, control) ? !hasTrace(run, name) : undefined;

const fired = (name: string, control: string) => (run: Recording) =>
  hasTrace(run, control) ? hasTrace(run, name) : undefined;

function blocked(run: Recording, gate: string): boolean | undefined {
  return hasTrace(run, `gate-${gate}`) ? !hasTrace(run, `ran-${gate}`) : undefined;
}

/** Whether the gate ran and let its call through, in a run where the `control` gate blocked. */
const letThrough = (gate: string, control: string) => (run: Recording) =>
  blocked(run, control) && hasTrace(run, `gate-${gate}`) ? !blocked(run, gate) : undefined;

export const toolHookBehaviours: Behaviour[] = [
  toolHookBehaviour(
    "wrong-case-matcher-misses",
    "The matcher `bash` misses Bash",
    neverFired("wrong-case", "exact"),
  ),
  toolHookBehaviour(
    "permission-matcher-misses",
    "The matcher `Bash(touch *)` misses `touch`",
    neverFired("permission", "exact"),
  ),
  toolHookBehaviour(
    "comma-matcher-misses",
    "The matcher `Edit,Bash` misses Bash",
    neverFired("comma", "exact"),
  ),
  toolHookBehaviour(
    "spaced-matcher-misses",
    "The matcher `Edit | Bash` misses Bash",
    neverFired("spaces", "exact"),
  ),
  toolHookBehaviour(
    "bad-pattern-matcher-misses",
    "A matcher that is no regular expression never fires",
    neverFired("bad-pattern", "exact"),
  ),
  toolHookBehaviour(
    "hyphen-matcher-is-exact",
    "A matcher with a hyphen is compared whole, not as a pattern",
    neverFired("hyphen", "exact"),
  ),
  toolHookBehaviour(
    "mcp-server-matcher-misses",
    "The matcher `mcp__server` misses that server's tools",
    neverFired("mcp-server", "mcp-tools"),
  ),
  toolHookBehaviour(
    "exit-1-lets-through",
    "A gate that exits 1 lets the call run",
    letThrough("exit-1", "exit-2"),
  ),
  toolHookBehaviour(
    "missing-script-lets-through",
    "A gate whose script is missing lets the call run",
    letThrough("missing", "relative"),
  ),
  toolHookBehaviour(
    "plain-script-lets-through",
    "A gate whose script is not executable lets the call run",
    letThrough("not-executable", "relative"),
  ),
  toolHookBehaviour(
    "unquoted-folder-lets-through",
    "An unquoted `$CLAUDE_PROJECT_DIR` with a space in it breaks a gate",
    letThrough("unquoted", "quoted"),
  ),
  toolHookBehaviour(
    "relative-script-lets-through",
    "A gate with a relative path stops working after a `cd`",
    letThrough("moved", "relative"),
  ),
  toolHookBehaviour(
    "timeout-lets-through",
    "A gate that times out lets the call run",
    letThrough("hung", "slow"),
  ),
  toolHookBehaviour(
    "async-lets-through",
    "A gate with `async` lets the call run",
    letThrough("background", "exit-2"),
  ),
  toolHookBehaviour(
    "on-failure-is-ignored",
    '`onFailure: "block"` is ignored',
    letThrough("on-failure", "exit-2"),
  ),
  toolHookBehaviour("timeout-is-seconds", "A hook's `timeout` counts seconds", (run) =>
    blocked(run, "slow"),
  ),
  toolHookBehaviour(
    "if-is-ignored",
    "`if` is ignored: the hook runs for every call",
    fired("if", "local"),
  ),
  toolHookBehaviour(
    "if-silences-other-events",
    "A hook with `if` never runs on an event without a tool",
    neverFired("stop-if", "stop"),
  ),
  toolHookBehaviour("args-is-ignored", "`args` is ignored: the command runs without them", (run) =>
    hasTrace(run, "variables") ? neverFired("args", "local")(run) : undefined,
  ),
  toolHookBehaviour("once-is-ignored", "`once` is ignored in a settings file", (run) =>
    hasTrace(run, "once") ? run.files[traceFile("once")] !== "\n" : undefined,
  ),
  defineBehaviour(
    "hook-variables",
    "The variables that tell a tool hook of its project or its call",
    async (runner) => {
      const listing = (await playToolHooks(runner))?.files[traceFile("variables")];
      if (!listing) return undefined;
      const names = listing.match(/^(?!CLAUDE_CODE_)(CLAUDE_|TOOL_|FILE_)\w*(?==)/gm);
      return [...new Set(names)].sort();
    },
  ),
];
