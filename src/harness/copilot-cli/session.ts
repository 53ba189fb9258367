import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Trial } from "../../model/trial.ts";
import { transcriptFile } from "../../platforms/copilot-cli/sessions.ts";
import { type CliProcess, startCli } from "../cli-process.ts";
import type { RunContext, Session } from "../driver.ts";
import { startOnTerminal } from "../terminal.ts";
import { acpSession } from "./acp.ts";
import { prepareHome } from "./home.ts";
import { playTurnOnTerminal } from "./interactive.ts";

type Options = Parameters<typeof startCli>[2];

/** Starts the CLI for each prompt: with `-p`, or in its terminal UI when a person is there to be asked. */
function processPerPrompt(context: RunContext, flags: string[], options: Options): Session {
  let cli: CliProcess | undefined;
  let session = randomUUID();
  return {
    async prompt(text, person) {
      const args = [...flags, "--session-id", session];
      if (person) {
        return playTurnOnTerminal(
          () => startOnTerminal(context, [...args, "--screen-reader", "-i", text], options),
          transcriptFile(session, context.home, {}),
          person,
        );
      }
      cli = startCli(context, [...args, "--output-format", "json", "-p", text], options);
      await cli.until(({ type }) => type === "result");
      await cli.end();
    },
    async change(change) {
      if (change === "restart" || change === "clear") session = randomUUID();
      return change !== "compact";
    },
    close: async () => cli?.kill(),
  };
}

/**
 * A trial with several prompts runs under `--acp`, since a new process would read the instruction
 * files again. That mode puts no hook's question to a person, so a trial with one cannot use it.
 */
export function openSession(context: RunContext, trial: Trial, modelUrl: string): Session {
  const cwd = join(context.project, trial.launchIn ?? ".");
  const options = { cwd, env: prepareHome(context, trial, modelUrl) };
  const flags = trial.permissions ? [] : ["--allow-all"];
  const hasPerson = trial.steps.some((step) => "person" in step);
  const isShort = trial.steps.filter((step) => !("byHand" in step)).length === 1;
  return hasPerson || isShort
    ? processPerPrompt(context, flags, options)
    : acpSession(() => startCli(context, ["--acp", ...flags], options), cwd);
}
