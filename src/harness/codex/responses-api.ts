import * as z from "zod";
import { SCRIPT_TOOL, STILL_RUNNING } from "../../platforms/codex/code-mode.ts";
import type { ModelRequest, ModelResponse, RunContext } from "../driver.ts";
import type { ScriptedModel } from "../scripted-model/scripted-model.ts";
import { eventStream, extractText, jsonResponse } from "../scripted-model/server.ts";
import { readCallOutput } from "./call-output.ts";
import { COMPACTION_LIMIT } from "./home.ts";
import { type OfferedTool, offersSubagent, spawnCall, waitCall } from "./subagents.ts";
import { type Call, functionCall, inScript, toCall } from "./tool-calls.ts";

const toolsSchema = z.array(z.custom<OfferedTool>()).default([]);
const requestSchema = z.object({
  instructions: z.string().optional(),
  tools: toolsSchema,
  input: z.array(
    z.looseObject({
      role: z.string().optional(),
      output: z.unknown().optional(),
      tools: toolsSchema,
    }),
  ),
});

const offersCodeMode = (tools: OfferedTool[]): boolean =>
  tools.some(
    (tool) =>
      tool.name === SCRIPT_TOOL || (tool.name === "functions" && offersCodeMode(tool.tools ?? [])),
  );

/** A subagent and a slow script run in the background. The trial goes on only once they have ended. */
function waitForBackground(result: string): Call | undefined {
  const cell = new RegExp(`^(?:input_text\\n)?${STILL_RUNNING} (\\S+)`).exec(result)?.[1];
  return cell ? functionCall("wait", { cell_id: cell, yield_time_ms: 120_000 }) : waitCall(result);
}

function respond(item: object, overflow = false): ModelResponse {
  const id = `resp_${crypto.randomUUID()}`;
  const tokens = overflow ? COMPACTION_LIMIT + 1000 : 1000;
  const usage = { input_tokens: tokens, output_tokens: 10, total_tokens: tokens + 10 };
  return eventStream([
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id, usage } },
  ]);
}

function say(text: string, overflow?: boolean): ModelResponse {
  const content = [{ type: "output_text", text }];
  return respond({ type: "message", role: "assistant", content }, overflow);
}

/** Answers one request of the OpenAI Responses API. */
export async function answer(
  { path, body }: ModelRequest,
  model: ScriptedModel,
  context: RunContext,
): Promise<ModelResponse> {
  if (!path.startsWith("/v1/responses")) return jsonResponse({}, 404);
  const { instructions, tools, input: items } = requestSchema.parse(body);
  // Newer models are offered their tools in an item of the input.
  const offered = [...tools, ...items.flatMap((item) => item.tools)];
  const input = items.filter(({ type }) => type !== "additional_tools");
  const text = extractText([instructions, input]);
  const latest = input.at(-1);
  if (extractText(latest).includes("CONTEXT CHECKPOINT COMPACTION"))
    return say(model.summary(text));

  const wait = waitForBackground(extractText(latest?.output));
  if (wait) return respond({ ...wait, call_id: `wait_${crypto.randomUUID()}` });

  const openingText = extractText(
    input.filter(({ role, type }) => role === "user" || type === "agent_message"),
  );
  const action = model.agent({
    text,
    openingText,
    printed: readCallOutput(input.findLast(({ output }) => output !== undefined)?.output),
    supportsAction: (call) =>
      "subagent" in call ? offersSubagent(call.subagent, offered) : !("mended" in call),
  });
  if ("say" in action) return say(action.say, action.overflow);
  const { call, task, id, overflow } = action;
  const send = (item: Call): ModelResponse => respond({ ...item, call_id: `call_${id}` }, overflow);
  if ("subagent" in call) return send(spawnCall(call.subagent, task, id, offered));
  const direct = toCall(call, context.project);
  return send(offersCodeMode(offered) ? inScript(direct) : direct);
}
