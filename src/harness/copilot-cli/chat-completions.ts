import * as z from "zod";
import type { ModelRequest, ModelResponse, RunContext } from "../driver.ts";
import type { ScriptedModel } from "../scripted-model/scripted-model.ts";
import { eventStream, extractText, jsonResponse } from "../scripted-model/server.ts";
import { supportsAction, toCall } from "./tool-calls.ts";

const requestSchema = z.object({
  stream: z.boolean().default(false),
  messages: z.array(z.looseObject({ role: z.string(), content: z.unknown().optional() })),
  tools: z.array(z.object({ function: z.object({ name: z.string() }).optional() })).default([]),
});

const SUMMARY_REQUEST = /^Please create a detailed summary of the conversation/;
const SHELL_STATUS = /\n?<(?:shellId: \S+ completed|exited) with exit code \d+>$/;

/**
 * With a high token count the CLI compacts in the background, and its next request goes out
 * uncompacted. With this error it compacts first, and then sends the request again.
 */
const CONTEXT_FULL = {
  error: {
    type: "invalid_request_error",
    code: "context_length_exceeded",
    message: "The prompt is too long for this model's maximum context length.",
  },
};

/** The models whose last reply filled the context. */
const overflowed = new WeakSet<ScriptedModel>();

function respond(
  stream: boolean,
  content: { content: string } | { tool_calls: object[] },
): ModelResponse {
  const message = { role: "assistant", ...content };
  const choice = { index: 0, finish_reason: "content" in content ? "stop" : "tool_calls" };
  const usage = { prompt_tokens: 20_000, completion_tokens: 10, total_tokens: 20_010 };
  return stream
    ? eventStream([{ id: "completion", choices: [{ ...choice, delta: message }], usage }])
    : jsonResponse({ id: "completion", choices: [{ ...choice, message }], usage });
}

/** Answers one request of the Chat Completions API. */
export async function answer(
  { path, body }: ModelRequest,
  model: ScriptedModel,
  context: RunContext,
): Promise<ModelResponse> {
  if (!path.endsWith("/chat/completions")) return jsonResponse({}, 404);
  const { stream, messages, tools } = requestSchema.parse(body);
  const text = extractText(messages);
  if (SUMMARY_REQUEST.test(extractText(messages.at(-1)?.content))) {
    return respond(stream, { content: model.summary(text) });
  }
  if (tools.length === 0) {
    model.sideRequest(text);
    return respond(stream, { content: "A session" });
  }
  if (overflowed.delete(model)) return jsonResponse(CONTEXT_FULL, 400);

  const offered = tools.map((tool) => tool.function?.name);
  const lastResult = messages.findLast(({ role }) => role === "tool" || role === "assistant");
  const action = model.agent({
    text,
    openingText: extractText(messages.find(({ role }) => role === "user")),
    printed:
      lastResult?.role === "tool"
        ? extractText(lastResult.content).replace(SHELL_STATUS, "")
        : undefined,
    supportsAction: (action) => supportsAction(action, offered),
  });
  if (action.overflow) overflowed.add(model);
  if ("say" in action) return respond(stream, { content: action.say });
  const { name, input } = toCall(action.call, action.task, context.project);
  const call = { name, arguments: JSON.stringify(input) };
  return respond(stream, {
    tool_calls: [{ index: 0, id: action.id, type: "function", function: call }],
  });
}
