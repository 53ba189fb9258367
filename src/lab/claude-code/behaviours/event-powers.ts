import type { Recording } from "../../../harness/recording.ts";
import type { Trial } from "../../../model/trial.ts";
import type { JsonObject } from "../../../system/json.ts";
import type { Behaviour, BehaviourRunner } from "../../behaviour.ts";
import { events } from "./events.ts";
import { behaviour, group, POLICY, trace, traced, traceFile } from "./traces.ts";

/** The events that a headless run can make fire. Nothing is claimed of the others. */
const TRIED = [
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

/** What the hook's input holds when it is to exit 2, and how a block shows. */
const BLOCKS: Record<string, [input: string, blocked: (run: Recording) => boolean]> = {
  PostToolUse: ["ran-after", (run) => !traced(run, "ran-after")],
  PreCompact: ['"manual"', (run) => !summarisedLast(run)],
  PreToolUse: ["ran-before", (run) => !traced(run, "ran-before")],
  SessionStart: ["startup", (run) => !reached(run, "first")],
  Stop: ["stop_hook_active", (run) => sent(run, "refusal-Stop.")],
  SubagentStop: ["stop_hook_active", (run) => sent(run, "refusal-SubagentStop.")],
  UserPromptSubmit: ["The last prompt", (run) => !reached(run, "last")],
};

const reached = ({ requests }: Recording, mark: string): boolean =>
  requests.some(({ marks }) => marks.includes(mark));

const summarisedLast = ({ requests }: Recording): boolean =>
  requests
    .slice(requests.findIndex(({ marks }) => marks.includes("compacted")))
    .some(({ conversation }) => conversation === "summary");

const sent = ({ requests }: Recording, text: string): boolean =>
  requests.some((request) => request.conversation === "agent" && request.text.includes(text));

/**
 * Runs a command whenever the hook's input holds `moment`, and not just once: some releases fire events
 * for warm-up subagents first. A stop that was sent back is let go, or the turn would never end.
 */
const at = (moment: string, name: string, command: string): JsonObject =>
  group(
    "",
    `case "$(cat)" in *'"stop_hook_active":true'*) ;; *'${moment}'*) ${trace(name)}; ${command};; esac`,
  );

function groupsFor(event: string): JsonObject[] {
  const moment = BLOCKS[event]?.[0];
  return [
    at("", `plain-${event}`, `cat out/plain-${event}`),
    at("", `context-${event}`, `cat out/context-${event}`),
    ...(moment ? [at(moment, `block-${event}`, `cat out/refusal-${event} >&2; exit 2`)] : []),
  ];
}

// A marker stays out of its hook's command, which some releases show to the model.
const outputs = TRIED.flatMap((hookEventName) => [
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
        { shell: trace("ran-before") },
        { shell: trace("ran-after") },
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
  ...TRIED.flatMap((event) => [`plain-${event}`, `context-${event}`, `block-${event}`]),
  ...["ran-before", "ran-after"],
].map(traceFile);

/** The run and the events in it, once each of them is seen to have fired. */
async function playEveryEvent(bench: BehaviourRunner): Promise<[Recording, string[]] | undefined> {
  const known = await events.measure(bench);
  if (!Array.isArray(known)) return undefined;
  const tried = TRIED.filter((event) => known.includes(event));
  const hooks = Object.fromEntries(tried.map((event) => [event, groupsFor(event)]));
  const run = await bench.play(EVERY_EVENT, { settings: { hooks } }, WATCH);
  // A blocked prompt never reaches the model, which the lab reports as a broken last step.
  const whole = !run.broken || run.broken.startsWith(`step ${EVERY_EVENT.steps.length}:`);
  return whole && tried.every((event) => traced(run, `plain-${event}`)) ? [run, tried] : undefined;
}

function eventsWhere(
  id: string,
  title: string,
  holds: (run: Recording, event: string) => boolean,
): Behaviour {
  const measure: Behaviour["measure"] = async (bench) => {
    const [run, tried] = (await playEveryEvent(bench)) ?? [];
    return run && tried?.filter((event) => holds(run, event));
  };
  return { id, title, revision: 2, measure };
}

export const eventPowerBehaviours: Behaviour[] = [
  eventsWhere(
    "stdout-events",
    "Of nine common events, those whose plain output reaches the agent",
    (run, event) => sent(run, `plain-${event}.`),
  ),
  eventsWhere(
    "context-events",
    "Of nine common events, those whose `additionalContext` reaches the agent",
    (run, event) => sent(run, `context-${event}.`),
  ),
  eventsWhere(
    "blocking-events",
    "Of seven common events, those that exit code 2 blocks",
    (run, event) => traced(run, `block-${event}`) && (BLOCKS[event]?.[1](run) ?? false),
  ),
  behaviour(
    "post-compact-is-silent",
    "What a PostCompact hook prints never reaches the agent",
    async (bench) => {
      const [run, tried] = (await playEveryEvent(bench)) ?? [];
      if (!run || !tried?.includes("PostCompact") || !sent(run, "plain-SessionStart."))
        return undefined;
      return !sent(run, "plain-PostCompact.") && !sent(run, "context-PostCompact.");
    },
  ),
  behaviour(
    "nested-rules-load-late",
    "A nested CLAUDE.md is not in view until a file beside it is read",
    async (bench) => {
      const [run] = (await playEveryEvent(bench)) ?? [];
      return run && sent(run, "HERON") ? !sent(run, "OTTER") : undefined;
    },
  ),
  behaviour(
    "scoped-rules-load-late",
    "A rules file with `paths` is not in view until such a file is read",
    async (bench) => {
      const [run] = (await playEveryEvent(bench)) ?? [];
      return run && sent(run, "HERON") ? !sent(run, "BADGER") : undefined;
    },
  ),
];
