// Runs a CLI against a scripted Chat Completions model, and prints the last message of each request.
// Usage: chat-completions.ts CALLS_JSON PROGRAM [ARGS]. A `null` in the calls ends a turn.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { eventStream, serveModel } from "../../src/harness/scripted-model/server.ts";

const [script, program, ...args] = process.argv.slice(2);
const calls = JSON.parse(script);
const received = [];

function toToolCall([name, input]) {
  const call =
    typeof input === "string"
      ? { type: "custom", custom: { name, input } }
      : { type: "function", function: { name, arguments: JSON.stringify(input) } };
  return { index: 0, id: `call-${received.length}`, ...call };
}

const server = await serveModel(async ({ body }) => {
  const call = calls[received.length];
  received.push(body.messages.at(-1).content);
  const delta = call ? { tool_calls: [toToolCall(call)] } : { content: "Done." };
  const choice = {
    index: 0,
    delta: { role: "assistant", ...delta },
    finish_reason: call ? "tool_calls" : "stop",
  };
  return eventStream([{ id: "completion", choices: [choice] }]);
});
const env = { ...process.env, COPILOT_PROVIDER_BASE_URL: `${server.url}/v1` };
await once(spawn(program, args, { env, stdio: ["ignore", "ignore", "inherit"] }), "exit");
server.close();
console.log(JSON.stringify(received));
