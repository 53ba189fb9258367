import type { Recording } from "../../../harness/recording.ts";
import { layerConfigs } from "../../../model/layer-configs.ts";
import type { JsonObject } from "../../../system/json.ts";
import type { Behaviour, BehaviourRunner } from "../../behaviour.ts";
import { defineBehaviour } from "../../behaviour.ts";
import { LAB_LOCATIONS } from "../../container/layout.ts";
import { listDeniedSpellings } from "./deny-rules.ts";
import { hookGroup, settingsFiles } from "./settings.ts";
import { hasTrace, POLICY, traceCommand, traceFile } from "./traces.ts";

/** A mistake in a settings file that also holds one valid hook. */
interface SettingsMistake {
  id: string;
  description: string;
  /** The faulty settings, around a command that the entry is meant to run or to deny. */
  settings?(command: string): JsonObject;
  /** What the entry is meant to be, where it could work although it is faulty. */
  intendedAs?: "hook" | "deny";
  corrupt?(text: string): string;
}

const handler = (command: string): JsonObject => ({ type: "command", command });
const postToolUse = (entry: JsonObject): JsonObject => ({ hooks: { PostToolUse: [entry] } });

/**
 * Each run tests three mistakes, one in each settings file. Most releases tolerate the last of each
 * three.
 */
const MISTAKE_BATCHES: SettingsMistake[][] = [
  [
    {
      id: "unknown-event",
      description: "An unknown event",
      intendedAs: "hook",
      settings: (run) => ({ hooks: { postToolUse: [hookGroup("", run)] } }),
    },
    { id: "comment", description: "A comment", corrupt: (text) => `// A comment\n${text}` },
    { id: "bom", description: "A byte order mark", corrupt: (text) => `\uFEFF${text}` },
  ],
  [
    {
      id: "object-matcher",
      description: "An object as matcher",
      intendedAs: "hook",
      settings: (run) => postToolUse({ matcher: { tools: ["Bash"] }, hooks: [handler(run)] }),
    },
    {
      id: "loose-handler",
      description: "A handler outside its group",
      intendedAs: "hook",
      settings: (run) => postToolUse(handler(run)),
    },
    {
      id: "invented-permissions",
      description: "An invented shape of `permissions`",
      intendedAs: "deny",
      settings: (run) => ({ permissions: { bash: { deny: [run] } } }),
    },
  ],
  [
    {
      id: "malformed-entry",
      description: "A handler with no `type`",
      intendedAs: "hook",
      settings: (command) => postToolUse({ hooks: [{ command }] }),
    },
    {
      id: "trailing-comma",
      description: "A trailing comma",
      corrupt: (text) => text.replace(/}$/, ",}"),
    },
    {
      id: "loose-event",
      description: "An event outside `hooks`",
      intendedAs: "hook",
      settings: (run) => ({ PostToolUse: [hookGroup("", run)] }),
    },
  ],
  [
    {
      id: "malformed-gate",
      description: "A PreToolUse handler with no `type`",
      intendedAs: "hook",
      settings: (command) => ({ hooks: { PreToolUse: [{ hooks: [{ command }] }] } }),
    },
    {
      id: "lower-case-rule",
      description: "A deny rule for `bash(…)`",
      intendedAs: "deny",
      settings: (run) => ({ permissions: { deny: [`bash(${run})`] } }),
    },
    {
      id: "unknown-key",
      description: "An unknown key in a handler",
      settings: () => postToolUse(hookGroup("", "true", { blocking: true })),
    },
  ],
];

const entryCommand = ({ id }: SettingsMistake): string =>
  `touch ${LAB_LOCATIONS.home}/trace-entry-${id}`;

function settingsText(mistake: SettingsMistake): string {
  const valid = { hooks: { PreToolUse: [hookGroup("Bash", traceCommand(mistake.id))] } };
  const faulty = mistake.settings?.(entryCommand(mistake)) ?? {};
  const text = JSON.stringify(layerConfigs([{ settings: valid }, { settings: faulty }]).settings);
  return mistake.corrupt?.(text) ?? text;
}

/**
 * A run counts only if some file's hook fired, which shows that no mistake affected the other
 * files.
 */
async function playMistakes(
  runner: BehaviourRunner,
  mistakes: SettingsMistake[],
): Promise<Recording | undefined> {
  const [project, local, user] = mistakes.map(settingsText);
  const denied = mistakes.filter(({ intendedAs }) => intendedAs === "deny").map(entryCommand);
  const trial = {
    id: mistakes.map(({ id }) => id).join("+"),
    policy: POLICY,
    ...settingsFiles({ project, local, user }),
    steps: [{ prompt: "Look around.", replies: ["true", ...denied].map((shell) => ({ shell })) }],
  };
  const watch = mistakes.flatMap(({ id }) => [id, `entry-${id}`]).map(traceFile);
  const run = await runner.play(trial, {}, watch);
  return !run.broken && mistakes.some(({ id }) => hasTrace(run, id)) ? run : undefined;
}

async function playInBatchOrAlone(
  runner: BehaviourRunner,
  mistake: SettingsMistake,
  batch: SettingsMistake[],
): Promise<Recording | undefined> {
  return (
    (await playMistakes(runner, batch)) ??
    playMistakes(runner, [mistake, { id: "sound", description: "No fault" }])
  );
}

function mistakeBehaviours(mistake: SettingsMistake, batch: SettingsMistake[]): Behaviour[] {
  const { id, description, intendedAs } = mistake;
  const voidsFile = defineBehaviour(
    `${id}-voids-file`,
    `${description} turns off the other hooks in its file`,
    async (runner) => {
      const run = await playInBatchOrAlone(runner, mistake, batch);
      return run && !hasTrace(run, id);
    },
  );
  const doesNothing = defineBehaviour(
    `${id}-does-nothing`,
    `${description} does nothing`,
    async (runner) => {
      const run = await playInBatchOrAlone(runner, mistake, batch);
      if (intendedAs === "hook") return run && !hasTrace(run, `entry-${id}`);
      const validRuleHolds = (await listDeniedSpellings(runner))?.includes("plain");
      return validRuleHolds ? run && hasTrace(run, `entry-${id}`) : undefined;
    },
  );
  return intendedAs ? [voidsFile, doesNothing] : [voidsFile];
}

export const faultySettingsBehaviours: Behaviour[] = MISTAKE_BATCHES.flatMap((mistakes) =>
  mistakes.flatMap((mistake) => mistakeBehaviours(mistake, mistakes)),
);
