import type { Trial } from "../../../model/trial.ts";
import type { Behaviour } from "../../behaviour.ts";
import { defineBehaviour } from "../../behaviour.ts";
import { hookGroup, settingsFiles } from "./settings.ts";
import { playToolHooks } from "./tool-hooks.ts";
import { hasTrace, POLICY, traceCommand, traceFile } from "./traces.ts";

const tracingSettings = (name: string): string =>
  JSON.stringify({ hooks: { PreToolUse: [hookGroup("Bash", traceCommand(name))] } });

const PROJECT_AND_USER = { project: tracingSettings("project"), user: tracingSettings("user") };
const STEPS = [{ prompt: "Look around.", replies: [{ shell: traceCommand("call") }] }];
const WATCH = ["project", "user", "call"].map(traceFile);

const IN_SUBFOLDER: Trial = {
  id: "in-subfolder",
  policy: POLICY,
  ...settingsFiles(PROJECT_AND_USER),
  launchIn: "sub",
  steps: STEPS,
};

const SWITCHED_OFF: Trial = {
  id: "switched-off",
  policy: POLICY,
  ...settingsFiles({ ...PROJECT_AND_USER, local: '{"disableAllHooks":true}' }),
  steps: STEPS,
};

export const loadingBehaviours: Behaviour[] = [
  defineBehaviour(
    "subfolder-drops-hooks",
    "Started in a subfolder, it loads no project hooks",
    async (runner) => {
      const run = await runner.play(IN_SUBFOLDER, {}, WATCH);
      return !run.broken && hasTrace(run, "user") ? !hasTrace(run, "project") : undefined;
    },
  ),
  defineBehaviour(
    "disable-all-hooks-works",
    "A local `disableAllHooks` turns off project and user hooks",
    async (runner) => {
      const run = await runner.play(SWITCHED_OFF, {}, WATCH);
      const control = await playToolHooks(runner);
      if (!control || !hasTrace(control, "exact") || !hasTrace(run, "call")) return undefined;
      return !hasTrace(run, "project") && !hasTrace(run, "user");
    },
  ),
];
