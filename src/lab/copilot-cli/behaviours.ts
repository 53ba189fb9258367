import { printAsContextCommand } from "../../harness/copilot-cli/driver.ts";
import { oneHook } from "../../harness/hook-controls.ts";
import type { Trial } from "../../model/trial.ts";
import { type Behaviour, type BehaviourRunner, defineBehaviour } from "../behaviour.ts";
import { ONE_CALL, outputCapBehaviour } from "../common-behaviours.ts";

const noteRun = (name: string): string => `echo ${name} >> ran`;

/** The names of the hooks that ran before one call, in their order, given these further files. */
async function listHooksRun(
  runner: BehaviourRunner,
  files: Record<string, unknown>,
): Promise<string[] | undefined> {
  const texts = Object.entries(files).map(([path, value]) => [path, JSON.stringify(value)]);
  const trial: Trial = { ...ONE_CALL, files: Object.fromEntries(texts) };
  const run = await runner.play(trial, oneHook("PreToolUse", noteRun("own")), ["ran"]);
  return run.broken ? undefined : (run.files.ran?.trim().split("\n") ?? []);
}

const claudeCodeHook = oneHook("PreToolUse", noteRun("claude")).settings;

export const copilotCliBehaviours: Behaviour[] = [
  outputCapBehaviour((file) => oneHook("SessionStart", printAsContextCommand(file))),
  defineBehaviour(
    "runs-claude-code-hooks-last",
    "It runs the hooks of .claude/settings.json too, after its own",
    async (runner) => {
      const ran = await listHooksRun(runner, { ".claude/settings.json": claudeCodeHook });
      return ran?.includes("own") ? ran.join() === "own,claude" : undefined;
    },
  ),
  defineBehaviour(
    "disable-all-hooks-works",
    "disableAllHooks in a repository's settings, or in Claude Code's, turns off every hook",
    async (runner) => {
      const switchedOffIn = (path: string): Promise<string[] | undefined> =>
        listHooksRun(runner, { [path]: { disableAllHooks: true } });
      const [control, ...runs] = await Promise.all([
        listHooksRun(runner, {}),
        switchedOffIn(".github/copilot/settings.json"),
        switchedOffIn(".claude/settings.json"),
      ]);
      if (!control?.length || runs.includes(undefined)) return undefined;
      return runs.every((ran) => ran?.length === 0);
    },
  ),
];
