import { setTimeout as sleep } from "node:timers/promises";
import { type Json, stringAt } from "../../system/json.ts";
import type { CliProcess } from "../cli-process.ts";
import type { Session } from "../driver.ts";

/** The CLI writes its transcript about 100 ms late. No person sends the next prompt sooner than this. */
const BETWEEN_PROMPTS_MS = 150;

/** Drives `copilot --acp`, which editors use. It keeps one process for many prompts. */
export function acpSession(start: () => CliProcess, cwd: string): Session {
  let cli = start();
  let calls = 0;
  let sessionId: string | undefined;

  async function call(method: string, params: object): Promise<Json | undefined> {
    cli.send({ jsonrpc: "2.0", id: ++calls, method, params });
    const response = await cli.until((message) => {
      if (message.method && "id" in message) {
        cli.send({ jsonrpc: "2.0", id: message.id, result: { outcome: { outcome: "cancelled" } } });
      }
      return !message.method && message.id === calls;
    });
    if (response.error) throw new Error(`${method}: ${stringAt(response.error, "message")}`);
    return response.result;
  }

  async function initialize(): Promise<void> {
    if (calls === 0) await call("initialize", { protocolVersion: 1, clientCapabilities: {} });
  }

  async function prompt(text: string): Promise<void> {
    await initialize();
    sessionId ??= stringAt(await call("session/new", { cwd, mcpServers: [] }), "sessionId");
    await call("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
    await sleep(BETWEEN_PROMPTS_MS);
  }

  return {
    prompt,
    async change(change) {
      if (change === "resume" || change === "restart") {
        await cli.end();
        [cli, calls] = [start(), 0];
        await initialize();
      }
      if (change === "compact") await prompt("/compact");
      else if (change === "resume") await call("session/load", { sessionId, cwd, mcpServers: [] });
      // In the terminal UI too, `/clear` starts a new session in the same process.
      else sessionId = undefined;
      return true;
    },
    close: () => cli.kill(),
  };
}
