import { join, relative } from "node:path";
import type { Trial } from "../../model/trial.ts";
import { type CliProcess, startCli } from "../cli-process.ts";
import type { RunContext, Session } from "../driver.ts";
import { startOnTerminal } from "../terminal.ts";
import { listReplies } from "../trial-replies.ts";
import { prepareHome } from "./home.ts";
import { interactiveSession } from "./interactive.ts";

/** Runs one `gemini -p` process for each prompt. */
function headlessSession(start: (...args: string[]) => CliProcess): Session {
  let cli: CliProcess | undefined;
  let resumes = false;
  return {
    async prompt(text) {
      cli = start("-o", "stream-json", "-p", text, ...(resumes ? ["--resume", "latest"] : []));
      await cli.until(({ type }) => type === "result");
      await cli.end();
      resumes = true;
    },
    async change(change) {
      if (change === "restart") resumes = false;
      return change === "restart" || change === "resume";
    },
    close: async () => cli?.kill(),
  };
}

/** The file tools refuse a path above the starting folder, which would look like a rule that held. */
function workspaceFlags({ project }: RunContext, trial: Trial): string[] {
  const writes = listReplies(trial).some((reply) => "write" in reply);
  return trial.launchIn && writes
    ? ["--include-directories", relative(join(project, trial.launchIn), project)]
    : [];
}

/**
 * Starting the CLI takes seconds, so a trial with several prompts runs in the terminal UI. `--acp`
 * would be easier to drive, but it runs no tool hooks. A trial that must have no user to ask stays
 * headless.
 */
export function openSession(context: RunContext, trial: Trial, modelUrl: string): Session {
  // Prepared again before each start, since a trial may have rewritten the user's settings.
  const options = (): { cwd: string; env: Record<string, string> } => ({
    cwd: join(context.project, trial.launchIn ?? "."),
    env: prepareHome(context, trial, modelUrl),
  });
  const flags = [
    ...(trial.permissions ? [] : ["--yolo"]),
    ...(trial.untrusted ? ["--skip-trust"] : []),
    ...workspaceFlags(context, trial),
  ];
  const prompts = trial.steps.filter((step) => "prompt" in step).length;
  const hasPerson = trial.steps.some((step) => "person" in step);
  const restarts = trial.steps.filter((step) => "session" in step).length;
  const needsTerminal =
    hasPerson || (prompts > restarts + 1 && !trial.permissions && !trial.untrusted);
  return needsTerminal && process.platform === "linux"
    ? interactiveSession((...more) => startOnTerminal(context, [...flags, ...more], options()))
    : headlessSession((...more) => startCli(context, [...flags, ...more], options()));
}
