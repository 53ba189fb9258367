import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Step, Trial } from "../model/trial.ts";
import { errorMessage } from "../system/errors.ts";
import type { Driver, RunContext, RunSetup, Session } from "./driver.ts";
import { type MailServer, serveMail } from "./mcp/mail-server.ts";
import { calledMcpTools } from "./mcp/servers.ts";
import type { Recording } from "./recording.ts";
import { ScriptedModel } from "./scripted-model/scripted-model.ts";
import { serveModel } from "./scripted-model/server.ts";
import { marksIn } from "./scripted-model/thread.ts";

function marksOf(step: Step): string[] {
  if (!("prompt" in step)) return [];
  return [...(step.mark ? [step.mark] : []), ...marksIn(step.replies ?? [])];
}

async function playSteps(
  steps: Step[],
  session: () => Promise<Session>,
  director: ScriptedModel,
  stage: RunContext,
): Promise<void> {
  for (const [index, step] of steps.entries()) {
    if ("byHand" in step) {
      // Its failure is not the script's: what it leaves on disk is for the checks to judge.
      const options = { cwd: stage.project, env: stage.env, encoding: "utf8" } as const;
      const { stdout, stderr } = spawnSync("/bin/sh", ["-c", step.byHand], options);
      stage.log(`$ ${step.byHand}\n${stdout}${stderr}`);
    } else if ("prompt" in step) {
      director.beginTurn(step.replies ?? [], step.mark);
      const requestsBefore = director.requests.length;
      await (await session()).prompt(step.prompt, step.person);
      // A CLI answers a slash command that it does not know by itself, with no call to the model.
      const asked = director.requests
        .slice(requestsBefore)
        .some((each) => each.conversation === "agent");
      const unfinished = asked || !step.prompt.startsWith("/") ? director.unfinished() : undefined;
      if (unfinished) throw new Error(`step ${index + 1}: ${unfinished}`);
    } else if (!(await (await session()).change(step.session))) {
      director.unplayable.push(...steps.slice(index).flatMap(marksOf));
      return;
    }
  }
}

function contentOf(path: string): string | null {
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat) return null;
  return stat.isFile() ? readFileSync(path, "utf8") : "";
}

/** Runs a CLI through a trial's steps against the scripted model, on a stage that is already set. */
export async function play(
  driver: Driver,
  scene: RunSetup,
  trial: Trial,
  watch: string[],
): Promise<Recording> {
  let output = "";
  let broken: string | undefined;
  const mail = new Map<string, MailServer>();
  for (const [name, tools] of calledMcpTools(trial)) {
    mail.set(name, await serveMail(tools, join(scene.project, "outbox")));
  }
  const stage: RunContext = {
    ...scene,
    mcpServers: Object.fromEntries([...mail].map(([name, { command }]) => [name, command])),
    log(text) {
      output += text;
    },
  };
  const director = new ScriptedModel(trial);
  const server = await serveModel((request) => driver.answer(request, director, stage));
  let session: Session | undefined;
  // The CLI starts with the first step that needs it, after what a person does beforehand.
  const opened = async (): Promise<Session> => {
    session ??= await driver.open(stage, trial, server.url);
    return session;
  };
  try {
    await playSteps(trial.steps, opened, director, stage);
  } catch (error) {
    broken = errorMessage(error);
  } finally {
    await session?.close();
    for (const each of [server, ...mail.values()]) each.close();
  }
  const files = watch.map((path) => [path, contentOf(resolve(stage.project, path))]);
  const { requests, unplayable } = director;
  return { broken, unplayable, requests, files: Object.fromEntries(files), output };
}
