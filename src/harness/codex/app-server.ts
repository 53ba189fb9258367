import { isObject, type Json, type JsonObject, stringAt } from "../../system/json.ts";
import { type CliProcess, startCli } from "../cli-process.ts";
import type { PromptStep, RunContext } from "../driver.ts";
import { KEY_VARIABLE } from "./home.ts";

/** `codex app-server`, which the editors and the terminal UI are built on. */
export interface AppServer extends Pick<CliProcess, "end" | "kill"> {
  call(method: string, params: object): Promise<Json | undefined>;
  /**
   * Starts a turn and waits for its end. Approval requests are declined unless `person` is
   * "allows".
   */
  turn(
    method: string,
    params: { threadId: string; input?: object[] },
    person?: PromptStep["person"],
  ): Promise<void>;
}

export async function startAppServer(context: RunContext, cwd: string): Promise<AppServer> {
  const cli = startCli(context, ["app-server"], { cwd, env: { [KEY_VARIABLE]: "not-a-key" } });
  let calls = 0;
  let decision = "decline";

  function send(
    method: string,
    params: object,
    isLast: (message: JsonObject) => boolean,
  ): Promise<JsonObject> {
    cli.send({ id: ++calls, method, params });
    return cli.until((message) => {
      if (message.error) throw new Error(`${method}: ${stringAt(message.error, "message")}`);
      if (message.method && "id" in message) {
        cli.send({ id: message.id, result: { decision, action: decision } });
      }
      return isLast(message);
    });
  }

  const server: AppServer = {
    call: async (method, params) =>
      (await send(method, params, (message) => !message.method && message.id === calls)).result,
    async turn(method, params, person) {
      decision = person === "allows" ? "accept" : "decline";
      await send(
        method,
        params,
        (message) =>
          message.method === "turn/completed" &&
          isObject(message.params) &&
          message.params.threadId === params.threadId,
      );
    },
    end: cli.end,
    kill: cli.kill,
  };
  await server.call("initialize", { clientInfo: { name: "abp-lab", version: "1" } });
  cli.send({ method: "initialized" });
  return server;
}
