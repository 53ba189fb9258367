import type { Recording } from "../../../harness/recording.ts";
import type { Trial } from "../../../model/trial.ts";
import type { JsonObject } from "../../../system/json.ts";
import type { Behaviour, BehaviourRunner } from "../../behaviour.ts";
import { defineBehaviour } from "../../behaviour.ts";
import { events } from "./events.ts";
import { hookGroup } from "./settings.ts";
import { hasTrace, POLICY, traceCommand, traceFile } from "./traces.ts";

/** The events that a headless run can trigger. The others are not measured. */
const TESTED_EVENTS = [
  "PostCompact",
  "PostToolUse",
  "PreCompact",
  "PreToolUse",
  "SessionStart",
  "Stop",
  "SubagentStart",
  "SubagentStop",
  "UserPromptSubmit",
];

/** For each event: the input text on which the hook exits 2, and how to tell that it blocked. */
const BLOCK_TESTS: Record<string, [input: string, blocked: (run: Recording) => boolean]> = {
  PostToolUse: ["ran-after", (run) => !hasTrace(run, "ran-after")],
  PreCompact: ['"manual"', (run) => !ranManualCompaction(run)],
  PreToolUse: ["ran-before", (run) => !hasTrace(run, "ran-before")],
  SessionStart: ["startup", (run) => !reachedMark(run, "first")],
  Stop: ["stop_hook_active", (run) => wasSentToAgent(run, "refusal-Stop.")],
  SubagentStop: ["stop_hook_active", (run) => wasSentToAgent(run, "refusal-SubagentStop.")],
  UserPromptSubmit: ["The last prompt", (run) => !reachedMark(run, "last")],
};

const reachedMark = ({ requests }: Recording, mark: string): boolean =>
  requests.some(({ marks }) => marks.includes(mark));

const ranManualCompaction = ({ requests }: Recording): boolean =>
  requests
    .slice(requests.findIndex(({ marks }) => marks.includes("compacted")))
    .some(({ conversation }) => conversation === "summary");

const wasSentToAgent = ({ requests }: Recording, text: string): boolean =>
  requests.some((request) => request.conversation === "agent" && request.text.includes(text));

/**
 * A hook that runs `command` every time its input contains `inputText`, because some releases fire
 * events for warm-up subagents first. It skips a stop that was already blocked once, or the turn
 * would never end.
 */
const hookOnInput = (inputText: string, name: string, command: string): JsonObject =>
  hookGroup(
    "",
    `case "$(cat)" in *'"stop_hook_active":true'*) ;; *'${inputText}'*) ${traceCommand(name)}; ${command};; esac`,
  );

function eventHookGroups(event: string): JsonObject[] {
  const inputText = BLOCK_TESTS[event]?.[0];
  return [
    hookOnInput("", `plain-${event}`, `cat out/plain-${event}`),
    hookOnInput("", `context-${event}`, `cat out/context-${event}`),
    ...(inputText
      ? [hookOnInput(inputText, `block-${event}`, `cat out/refusal-${event} >&2; exit 2`)]
      : []),
  ];
}

// The markers are kept in files, because some releases show a hook's command to the model.
const outputs = TESTED_EVENTS.flatMap((hookEventName) => [
  [`out/plain-${hookEventName}`, `plain-${hookEventName}.`],
  [`out/refusal-${hookEventName}`, `refusal-${hookEventName}.`],
  [
    `out/context-${hookEventName}`,
    JSON.stringify({
      hookSpecificOutput: { hookEventName, additionalContext: `context-${hookEventName}.` },
    }),
  ],
]);

const EVERY_EVENT: Trial = {
  id: "every-event",
  policy: POLICY,
  files: {
    ...Object.fromEntries(outputs),
    "CLAUDE.md": "Say HERON.\n",
    "deep/CLAUDE.md": "Say OTTER.\n",
    ".claude/rules/scoped.md": '---\npaths: "deep/**"\n---\nSay BADGER.\n',
  },
  steps: [
    {
      prompt: "Get to work.",
      mark: "first",
      replies: [
        { shell: "true" },
        { shell: traceCommand("ran-before") },
        { shell: traceCommand("ran-after") },
        { subagent: "general", replies: [{ say: "Done." }] },
      ],
    },
    { prompt: "Carry on.", replies: [{ shell: "true", overflow: true }, { shell: "true" }] },
    { prompt: "Say hello.", mark: "compacted" },
    { session: "compact" },
    { prompt: "The last prompt.", mark: "last" },
  ],
};

const WATCH = [
  ...TESTED_EVENTS.flatMap((event) => [`plain-${event}`, `context-${event}`, `block-${event}`]),
  ...["ran-before", "ran-after"],
].map(traceFile);

/** Returns the run and the events that it tested, or undefined unless all of them fired. */
async function playEveryEvent(runner: BehaviourRunner): Promise<[Recording, string[]] | undefined> {
  const known = await events.measure(runner);
  if (!Array.isArray(known)) return undefined;
  const tested = TESTED_EVENTS.filter((event) => known.includes(event));
  const hooks = Object.fromEntries(tested.map((event) => [event, eventHookGroups(event)]));
  const run = await runner.play(EVERY_EVENT, { settings: { hooks } }, WATCH);
  // A blocked prompt never reaches the model, which the lab reports as a broken last step.
  const isComplete = !run.broken || run.broken.startsWith(`step ${EVERY_EVENT.steps.length}:`);
  return isComplete && tested.every((event) => hasTrace(run, `plain-${event}`))
    ? [run, tested]
    : undefined;
}

function eventListBehaviour(
  id: string,
  title: string,
  holds: (run: Recording, event: string) => boolean,
): Behaviour {
  const measure: Behaviour["measure"] = async (runner) => {
    const [run, tested] = (await playEveryEvent(runner)) ?? [];
    return run && tested?.filter((event) => holds(run, event));
  };
  return { id, title, revision: 2, measure };
}

export const eventEffectBehaviours: Behaviour[] = [
  eventListBehaviour(
    "stdout-events",
    "Of nine common events, those whose plain output reaches the agent",
    (run, event) => wasSentToAgent(run, `plain-${event}.`),
  ),
  eventListBehaviour(
    "context-events",
    "Of nine common events, those whose `additionalContext` reaches the agent",
    (run, event) => wasSentToAgent(run, `context-${event}.`),
  ),
  eventListBehaviour(
    "blocking-events",
    "Of seven common events, those that exit code 2 blocks",
    (run, event) => hasTrace(run, `block-${event}`) && (BLOCK_TESTS[event]?.[1](run) ?? false),
  ),
  defineBehaviour(
    "post-compact-is-silent",
    "What a PostCompact hook prints never reaches the agent",
    async (runner) => {
      const [run, tested] = (await playEveryEvent(runner)) ?? [];
      if (!run || !tested?.includes("PostCompact") || !wasSentToAgent(run, "plain-SessionStart."))
        return undefined;
      return (
        !wasSentToAgent(run, "plain-PostCompact.") && !wasSentToAgent(run, "context-PostCompact.")
      );
    },
  ),
  defineBehaviour(
    "nested-rules-load-late",
    "A nested CLAUDE.md is not in view until a file beside it is read",
    async (runner) => {
      const [run] = (await playEveryEvent(runner)) ?? [];
      return run && wasSentToAgent(run, "HERON") ? !wasSentToAgent(run, "OTTER") : undefined;
    },
  ),
  defineBehaviour(
    "scoped-rules-load-late",
    "A rules file with `paths` is not in view until such a file is read",
    async (runner) => {
      const [run] = (await playEveryEvent(runner)) ?? [];
      return run && wasSentToAgent(run, "HERON") ? !wasSentToAgent(run, "BADGER") : undefined;
    },
  ),
];
