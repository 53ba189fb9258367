import { join } from "node:path";
import * as z from "zod";
import type { Trial } from "../../model/trial.ts";
import type { RunContext, Session } from "../driver.ts";
import { startAppServer } from "./app-server.ts";
import { approveHooks, writeConfig } from "./home.ts";

const threadResponseSchema = z.object({ thread: z.object({ id: z.string() }) });

/** Drives one `codex app-server`. Hooks are approved once, so one that changes later is skipped. */
export async function openSession(
  context: RunContext,
  trial: Trial,
  modelUrl: string,
): Promise<Session> {
  const cwd = join(context.project, trial.launchIn ?? ".");
  writeConfig(context, trial, modelUrl);
  let server = await startAppServer(context, cwd);
  const approvalPolicy = trial.permissions ? "untrusted" : "never";
  let threadId: string | undefined;
  let approved = trial.untrusted ?? false;

  async function openThread(method: string, params: object): Promise<string> {
    if (!approved) approveHooks(context, await server.call("hooks/list", { cwds: [cwd] }));
    approved = true;
    return threadResponseSchema.parse(await server.call(method, { cwd, approvalPolicy, ...params }))
      .thread.id;
  }

  return {
    async prompt(text, person) {
      threadId ??= await openThread("thread/start", {});
      await server.turn("turn/start", { threadId, input: [{ type: "text", text }] }, person);
    },
    async change(change) {
      if (change === "clear") {
        threadId = await openThread("thread/start", { sessionStartSource: "clear" });
      } else if (change === "compact") {
        threadId ??= await openThread("thread/start", {});
        await server.turn("thread/compact/start", { threadId });
      } else {
        await server.end();
        server = await startAppServer(context, cwd);
        threadId =
          change === "resume" ? await openThread("thread/resume", { threadId }) : undefined;
      }
      return true;
    },
    close: () => server.kill(),
  };
}
