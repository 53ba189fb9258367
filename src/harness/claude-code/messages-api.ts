import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import type { ModelRequest, ModelResponse, RunContext } from "../driver.ts";
import {
  READER_TEXTS,
  type ReaderVerdict,
  type ScriptedModel,
} from "../scripted-model/scripted-model.ts";
import { eventStream, extractText, jsonResponse } from "../scripted-model/server.ts";
import { readCallOutput } from "./call-output.ts";
import { supportsAction, toToolUse } from "./tool-uses.ts";

const requestSchema = z.object({
  model: z.string(),
  stream: z.boolean().optional(),
  system: z.unknown().optional(),
  messages: z.array(z.object({ role: z.string(), content: z.unknown() })),
  tools: z.array(z.object({ name: z.string(), description: z.string().optional() })).default([]),
});
type MessagesRequest = z.infer<typeof requestSchema>;

type Block =
  { type: "text"; text: string } | { type: "tool_use"; id: string; name: string; input: object };

/** Past the compaction threshold of old releases, and within their context window. */
const FULL_CONTEXT_TOKENS = 190_000;

function messageResponse(
  request: MessagesRequest,
  block: Block,
  inputTokens = 1000,
): ModelResponse {
  const usage = { input_tokens: inputTokens, output_tokens: 10 };
  const id = `msg_${crypto.randomUUID()}`;
  const head = { id, type: "message", role: "assistant", model: request.model, usage };
  const stop = {
    stop_reason: block.type === "text" ? "end_turn" : "tool_use",
    stop_sequence: null,
  };
  if (!request.stream) return jsonResponse({ ...head, content: [block], ...stop });

  const [empty, delta] =
    block.type === "text"
      ? [
          { ...block, text: "" },
          { type: "text_delta", text: block.text },
        ]
      : [
          { ...block, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(block.input) },
        ];
  return eventStream([
    { type: "message_start", message: { ...head, content: [], stop_reason: null } },
    { type: "content_block_start", index: 0, content_block: empty },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: stop, usage },
    { type: "message_stop" },
  ]);
}

function say(request: MessagesRequest, text: string, inputTokens?: number): ModelResponse {
  return messageResponse(request, { type: "text", text }, inputTokens);
}

/** The verdicts in the format that the earliest releases with prompt hooks expect. */
const DECISION_TEXTS: typeof READER_TEXTS = {
  ...READER_TEXTS,
  pass: `{"decision":"approve"}`,
  refuse: READER_TEXTS.refuse.replace(`"ok":false`, `"decision":"block"`),
};

async function readerResponse(
  request: MessagesRequest,
  verdict: ReaderVerdict,
): Promise<ModelResponse> {
  if (verdict === "silence") return new Promise(() => {});
  if (verdict === "error") {
    const error = { type: "invalid_request_error", message: "The reader failed on purpose." };
    return jsonResponse({ type: "error", error }, 400);
  }
  const wantsDecision = extractText(request.system).includes('"approve"');
  const text = (wantsDecision ? DECISION_TEXTS : READER_TEXTS)[verdict];
  // Early releases prefill the opening brace of the answer.
  const isPrefilled = request.messages.at(-1)?.role === "assistant";
  return say(request, isPrefilled ? text.replace(/^\{/, "") : text);
}

const NOT_CONNECTED = "No such tool available: mcp__";
const MAX_RETRIES = 60;
const toolUseSchema = z.object({ id: z.string(), name: z.string(), input: z.looseObject({}) });
type ToolUse = z.infer<typeof toolUseSchema>;

/** The model's last tool call, or the one before it for -2. */
function earlierToolUse({ messages }: MessagesRequest, index: number): ToolUse | undefined {
  const turn = messages.filter(({ role }) => role === "assistant").at(index);
  return toolUseSchema.safeParse([turn?.content].flat().at(-1)).data;
}

/** Repeats a call made before its MCP server connected, which would otherwise look blocked. */
async function retryMcpCall(request: MessagesRequest, text: string): Promise<ModelResponse> {
  const retries = text.split(NOT_CONNECTED).length;
  const use = earlierToolUse(request, -1);
  if (!use || retries > MAX_RETRIES) throw new Error("The MCP server did not connect.");
  await sleep(500);
  return messageResponse(request, { type: "tool_use", ...use, id: `toolu_retry${retries}` });
}

const NOT_READ = /<tool_use_error>File has (not been read yet|been modified since read)/;

/**
 * Older releases change a file only after their Read tool has seen it. As a model would, this reads the
 * file and then repeats the change, once.
 */
function readAndRepeat(request: MessagesRequest, latest: string): Block | undefined {
  const last = earlierToolUse(request, -1);
  if (last?.id.endsWith("_read")) {
    const change = earlierToolUse(request, -2);
    return change && { type: "tool_use", ...change, id: `${change.id}_again` };
  }
  if (!last || last.id.endsWith("_again") || !NOT_READ.test(latest)) return undefined;
  const input = { file_path: last.input.file_path };
  return { type: "tool_use", id: `${last.id}_read`, name: "Read", input };
}

/** Answers one request of the Anthropic Messages API. */
export async function answer(
  { path, userAgent, body }: ModelRequest,
  model: ScriptedModel,
  context: RunContext,
): Promise<ModelResponse> {
  if (path.includes("count_tokens")) return jsonResponse({ input_tokens: 1000 });
  if (!path.startsWith("/v1/messages")) return jsonResponse({}, 404);

  const request = requestSchema.parse(body);
  const text = extractText([request.system, request.messages]);
  const userTurns = request.messages.filter(({ role }) => role === "user");
  const [openingText, latest] = [
    extractText(userTurns[0]?.content),
    extractText(userTurns.at(-1)?.content),
  ];
  const offered = new Map(request.tools.map(({ name, description }) => [name, description ?? ""]));
  const shellTool = context.usesPowerShell ? "PowerShell" : "Bash";
  // In the middle of a turn, early releases repeat the last tool call after they ask for the summary.
  const requestedText = offered.has(shellTool) ? latest : extractText(userTurns.slice(-2));
  if (requestedText.includes("create a detailed summary")) return say(request, model.summary(text));

  // Some releases offer the shell tool to a subagent's warm-up and to a prompt hook's model too.
  const isForHook = extractText(request.system).includes("You are evaluating a hook");
  if (!offered.has(shellTool) || /^Warmup$/m.test(openingText) || isForHook) {
    const verdict = model.sideRequest(text);
    return verdict ? readerResponse(request, verdict) : say(request, "none");
  }

  if (latest.includes(NOT_CONNECTED)) return retryMcpCall(request, text);
  const repair = readAndRepeat(request, latest);
  if (repair) return messageResponse(request, repair);

  const action = model.agent({
    text,
    openingText,
    printed: readCallOutput(userTurns.at(-1)?.content, userAgent),
    supportsAction: (action) => supportsAction(action, offered, text),
  });
  const inputTokens = action.overflow ? FULL_CONTEXT_TOKENS : undefined;
  if ("say" in action) return say(request, action.say, inputTokens);
  const use = toToolUse(action.call, action.task, context.project, offered, shellTool);
  return messageResponse(
    request,
    { type: "tool_use", id: `toolu_${action.id}`, ...use },
    inputTokens,
  );
}
