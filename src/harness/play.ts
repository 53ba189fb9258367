import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Step, Trial } from "../model/trial.ts";
import { errorMessage } from "../system/errors.ts";
import type { Driver, RunContext, RunSetup, Session } from "./driver.ts";
import { type ServedMcp, serveMcp } from "./mcp/serve.ts";
import { calledMcpTools } from "./mcp/servers.ts";
import { toPowerShellTrial } from "./powershell-trial.ts";
import type { Recording } from "./recording.ts";
import { runLine } from "./scratch-project.ts";
import { ScriptedModel } from "./scripted-model/scripted-model.ts";
import { serveModel } from "./scripted-model/server.ts";
import { listMarks } from "./trial-replies.ts";

function listStepMarks(step: Step): string[] {
  if (!("prompt" in step)) return [];
  return [...(step.mark ? [step.mark] : []), ...listMarks(step.replies ?? [])];
}

async function playSteps(
  steps: Step[],
  session: () => Promise<Session>,
  model: ScriptedModel,
  context: RunContext,
): Promise<void> {
  for (const [index, step] of steps.entries()) {
    if ("byHand" in step) {
      // A failing command does not break the run: the checks judge what it leaves on disk.
      const { stdout, stderr } = runLine(step.byHand, context);
      context.log(`$ ${step.byHand}\n${stdout}${stderr}`);
    } else if ("prompt" in step) {
      model.beginTurn(step.replies ?? [], step.mark);
      const requestsBefore = model.requests.length;
      await (await session()).prompt(step.prompt, step.person);
      // A CLI handles an unknown slash command itself, without calling the model.
      const calledModel = model.requests
        .slice(requestsBefore)
        .some((each) => each.conversation === "agent");
      const needsModel = !step.prompt.startsWith("/") && !step.mayBeStopped;
      const unfinished = calledModel || needsModel ? model.unfinished() : undefined;
      if (unfinished) throw new Error(`step ${index + 1}: ${unfinished}`);
    } else if (!(await (await session()).change(step.session))) {
      model.unplayable.push(...steps.slice(index).flatMap(listStepMarks));
      return;
    }
  }
}

function playableSteps({ steps }: Trial, driver: Driver, model: ScriptedModel): Step[] {
  return steps.filter((step) => {
    const isUnplayable = "prompt" in step && step.attaches && driver.attachesNoFiles;
    if (isUnplayable && step.mark) model.unplayable.push(step.mark);
    return !isUnplayable;
  });
}

function readWatchedFile(path: string): string | null {
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat) return null;
  return stat.isFile() ? readFileSync(path, "utf8") : "";
}

/**
 * Runs a CLI through a trial's steps against the scripted model. The scratch project must already
 * exist.
 */
export async function play(
  driver: Driver,
  setup: RunSetup,
  trial: Trial,
  watch: string[],
): Promise<Recording> {
  let output = "";
  let broken: string | undefined;
  const mcp = new Map<string, ServedMcp>();
  for (const [name, tools] of calledMcpTools(trial)) {
    mcp.set(name, await serveMcp(tools, setup.project));
  }
  const context: RunContext = {
    ...setup,
    mcpServers: Object.fromEntries([...mcp].map(([name, { command }]) => [name, command])),
    log(text) {
      output += text;
    },
  };
  const model = new ScriptedModel(trial);
  const server = await serveModel((request) => driver.answer(request, model, context));
  let session: Session | undefined;
  // The CLI starts with the first step that needs it, after what a person does beforehand.
  const ensureSession = async (): Promise<Session> => {
    session ??= await driver.open(context, trial, server.url);
    return session;
  };
  try {
    const played = setup.usesPowerShell ? toPowerShellTrial(trial) : trial;
    await playSteps(playableSteps(played, driver, model), ensureSession, model, context);
  } catch (error) {
    broken = errorMessage(error);
  } finally {
    await session?.close();
    for (const each of [server, ...mcp.values()]) each.close();
  }
  const files = watch.map((path) => [path, readWatchedFile(resolve(context.project, path))]);
  const { requests, unplayable } = model;
  return { broken, unplayable, requests, files: Object.fromEntries(files), output };
}
