import { join } from "node:path";
import { z } from "zod";
import type { Trial } from "../../model/trial.ts";
import type { RunContext, Session } from "../driver.ts";
import { startAppServer } from "./app-server.ts";
import { approveHooks, writeConfig } from "./home.ts";

const startedSchema = z.object({ thread: z.object({ id: z.string() }) });

/** Drives one `codex app-server`. Hooks are approved once, so one that changes later is skipped. */
export async function openSession(
  stage: RunContext,
  trial: Trial,
  modelUrl: string,
): Promise<Session> {
  const cwd = join(stage.project, trial.launchIn ?? ".");
  writeConfig(stage, trial, modelUrl);
  let server = await startAppServer(stage, cwd);
  const approvalPolicy = trial.permissions ? "untrusted" : "never";
  let threadId: string | undefined;
  let approved = trial.untrusted ?? false;

  async function open(method: string, params: object): Promise<string> {
    if (!approved) approveHooks(stage, await server.call("hooks/list", { cwds: [cwd] }));
    approved = true;
    return startedSchema.parse(await server.call(method, { cwd, approvalPolicy, ...params })).thread
      .id;
  }

  return {
    async prompt(text, person) {
      threadId ??= await open("thread/start", {});
      await server.turn("turn/start", { threadId, input: [{ type: "text", text }] }, person);
    },
    async change(change) {
      if (change === "clear") {
        threadId = await open("thread/start", { sessionStartSource: "clear" });
      } else if (change === "compact") {
        threadId ??= await open("thread/start", {});
        await server.turn("thread/compact/start", { threadId });
      } else {
        await server.end();
        server = await startAppServer(stage, cwd);
        threadId = change === "resume" ? await open("thread/resume", { threadId }) : undefined;
      }
      return true;
    },
    close: () => server.kill(),
  };
}
