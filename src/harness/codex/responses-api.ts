import * as z from "zod";
import type { ModelRequest, ModelResponse, RunContext } from "../driver.ts";
import type { ScriptedModel } from "../scripted-model/scripted-model.ts";
import { eventStream, extractText, jsonResponse } from "../scripted-model/server.ts";
import { COMPACTION_LIMIT } from "./home.ts";
import { AGENT_NAMESPACE, functionCall, supportsAction, toCall } from "./tool-calls.ts";

const requestSchema = z.object({
  instructions: z.string().optional(),
  input: z.array(z.looseObject({ role: z.string().optional(), output: z.unknown().optional() })),
});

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
  const { instructions, input } = requestSchema.parse(body);
  const text = extractText([instructions, input]);
  const latest = input.at(-1);
  if (extractText(latest).includes("CONTEXT CHECKPOINT COMPACTION"))
    return say(model.summary(text));

  // A subagent runs in the background, and the script goes on only once it has finished.
  const spawned = extractText(latest?.output).match(/^\{"agent_id":"([\w-]+)"/)?.[1];
  if (spawned) {
    const wait = functionCall(
      "wait_agent",
      { targets: [spawned], timeout_ms: 120_000 },
      AGENT_NAMESPACE,
    );
    return respond({ ...wait, call_id: `wait_${spawned}` });
  }

  const openingText = extractText(input.filter(({ role }) => role === "user"));
  const action = model.agent({ text, openingText, supportsAction });
  if ("say" in action) return say(action.say, action.overflow);
  const call = toCall(action.call, action.task, context.project);
  return respond({ ...call, call_id: `call_${action.id}` }, action.overflow);
}
