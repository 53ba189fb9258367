import type { Recording } from "../../../harness/recording.ts";
import { layerConfigs } from "../../../model/layer-configs.ts";
import type { JsonObject } from "../../../system/json.ts";
import type { Behaviour, BehaviourRunner } from "../../behaviour.ts";
import { LAB_LOCATIONS } from "../../container/layout.ts";
import { spellingsDenied } from "./deny-rules.ts";
import { behaviour, group, POLICY, settingsFiles, trace, traced, traceFile } from "./traces.ts";

/** A mistake in a settings file that also holds one sound hook. */
interface Fault {
  id: string;
  what: string;
  /** The faulty settings, around a command that the entry is meant to run or to deny. */
  settings?(command: string): JsonObject;
  /** What the entry is meant to be, where it could work although it is faulty. */
  meant?: "hook" | "deny";
  spoil?(text: string): string;
}

const handler = (command: string): JsonObject => ({ type: "command", command });
const after = (entry: JsonObject): JsonObject => ({ hooks: { PostToolUse: [entry] } });

/** Three to a run, one in each settings file. The last of each is one that most releases bear. */
const RUNS: Fault[][] = [
  [
    {
      id: "unknown-event",
      what: "An unknown event",
      meant: "hook",
      settings: (run) => ({ hooks: { postToolUse: [group("", run)] } }),
    },
    { id: "comment", what: "A comment", spoil: (text) => `// A comment\n${text}` },
    { id: "bom", what: "A byte order mark", spoil: (text) => `\uFEFF${text}` },
  ],
  [
    {
      id: "object-matcher",
      what: "An object as matcher",
      meant: "hook",
      settings: (run) => after({ matcher: { tools: ["Bash"] }, hooks: [handler(run)] }),
    },
    {
      id: "loose-handler",
      what: "A handler outside its group",
      meant: "hook",
      settings: (run) => after(handler(run)),
    },
    {
      id: "invented-permissions",
      what: "An invented shape of `permissions`",
      meant: "deny",
      settings: (run) => ({ permissions: { bash: { deny: [run] } } }),
    },
  ],
  [
    {
      id: "malformed-entry",
      what: "A handler with no `type`",
      meant: "hook",
      settings: (command) => after({ hooks: [{ command }] }),
    },
    { id: "trailing-comma", what: "A trailing comma", spoil: (text) => text.replace(/}$/, ",}") },
    {
      id: "loose-event",
      what: "An event outside `hooks`",
      meant: "hook",
      settings: (run) => ({ PostToolUse: [group("", run)] }),
    },
  ],
  [
    {
      id: "malformed-gate",
      what: "A PreToolUse handler with no `type`",
      meant: "hook",
      settings: (command) => ({ hooks: { PreToolUse: [{ hooks: [{ command }] }] } }),
    },
    {
      id: "lower-case-rule",
      what: "A deny rule for `bash(…)`",
      meant: "deny",
      settings: (run) => ({ permissions: { deny: [`bash(${run})`] } }),
    },
    {
      id: "unknown-key",
      what: "An unknown key in a handler",
      settings: () => after(group("", "true", { blocking: true })),
    },
  ],
];

const commandOf = ({ id }: Fault): string => `touch ${LAB_LOCATIONS.home}/trace-entry-${id}`;

function textOf(fault: Fault): string {
  const sound = { hooks: { PreToolUse: [group("Bash", trace(fault.id))] } };
  const faulty = fault.settings?.(commandOf(fault)) ?? {};
  const text = JSON.stringify(layerConfigs([{ settings: sound }, { settings: faulty }]).settings);
  return fault.spoil?.(text) ?? text;
}

/** A run counts only if some file's hook fired: then no fault reached beyond its own file. */
async function play(bench: BehaviourRunner, faults: Fault[]): Promise<Recording | undefined> {
  const [project, local, user] = faults.map(textOf);
  const denied = faults.filter(({ meant }) => meant === "deny").map(commandOf);
  const trial = {
    id: faults.map(({ id }) => id).join("+"),
    policy: POLICY,
    ...settingsFiles({ project, local, user }),
    steps: [{ prompt: "Look around.", replies: ["true", ...denied].map((shell) => ({ shell })) }],
  };
  const watch = faults.flatMap(({ id }) => [id, `entry-${id}`]).map(traceFile);
  const run = await bench.play(trial, {}, watch);
  return !run.broken && faults.some(({ id }) => traced(run, id)) ? run : undefined;
}

async function runWith(
  bench: BehaviourRunner,
  fault: Fault,
  company: Fault[],
): Promise<Recording | undefined> {
  return (await play(bench, company)) ?? play(bench, [fault, { id: "sound", what: "No fault" }]);
}

function behavioursOf(fault: Fault, company: Fault[]): Behaviour[] {
  const { id, what, meant } = fault;
  const voids = behaviour(
    `${id}-voids-file`,
    `${what} turns off the other hooks in its file`,
    async (bench) => {
      const run = await runWith(bench, fault, company);
      return run && !traced(run, id);
    },
  );
  const dead = behaviour(`${id}-does-nothing`, `${what} does nothing`, async (bench) => {
    const run = await runWith(bench, fault, company);
    if (meant === "hook") return run && !traced(run, `entry-${id}`);
    const soundRuleHolds = (await spellingsDenied(bench))?.includes("plain");
    return soundRuleHolds ? run && traced(run, `entry-${id}`) : undefined;
  });
  return meant ? [voids, dead] : [voids];
}

export const faultyFileBehaviours: Behaviour[] = RUNS.flatMap((faults) =>
  faults.flatMap((fault) => behavioursOf(fault, faults)),
);
