import type { Trial } from "../../../model/trial.ts";
import type { Behaviour } from "../../behaviour.ts";
import { playToolHooks } from "./tool-hooks.ts";
import { behaviour, group, POLICY, settingsFiles, trace, traced, traceFile } from "./traces.ts";

const hookThatTraces = (name: string): string =>
  JSON.stringify({ hooks: { PreToolUse: [group("Bash", trace(name))] } });

const BOTH = { project: hookThatTraces("project"), user: hookThatTraces("user") };
const STEPS = [{ prompt: "Look around.", replies: [{ shell: trace("call") }] }];
const WATCH = ["project", "user", "call"].map(traceFile);

const IN_SUBFOLDER: Trial = {
  id: "in-subfolder",
  policy: POLICY,
  ...settingsFiles(BOTH),
  launchIn: "sub",
  steps: STEPS,
};

const SWITCHED_OFF: Trial = {
  id: "switched-off",
  policy: POLICY,
  ...settingsFiles({ ...BOTH, local: '{"disableAllHooks":true}' }),
  steps: STEPS,
};

export const loadingBehaviours: Behaviour[] = [
  behaviour(
    "subfolder-drops-hooks",
    "Started in a subfolder, it loads no project hooks",
    async (bench) => {
      const run = await bench.play(IN_SUBFOLDER, {}, WATCH);
      return !run.broken && traced(run, "user") ? !traced(run, "project") : undefined;
    },
  ),
  behaviour(
    "disable-all-hooks-works",
    "A local `disableAllHooks` turns off project and user hooks",
    async (bench) => {
      const run = await bench.play(SWITCHED_OFF, {}, WATCH);
      const control = await playToolHooks(bench);
      if (!control || !traced(control, "exact") || !traced(run, "call")) return undefined;
      return !traced(run, "project") && !traced(run, "user");
    },
  ),
];
