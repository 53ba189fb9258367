import * as z from "zod";
import type { ModelRequest, ModelResponse, RunContext } from "../driver.ts";
import type { ScriptedModel } from "../scripted-model/scripted-model.ts";
import { eventStream, extractText, jsonResponse } from "../scripted-model/server.ts";
import { readCallOutput } from "./call-output.ts";
import { completeTaskCall, supportsAction, toCall } from "./tool-calls.ts";

const declarationSchema = z.looseObject({ name: z.string() });
const requestSchema = z.object({
  systemInstruction: z.unknown().optional(),
  contents: z.array(z.object({ role: z.string().optional(), parts: z.unknown() })),
  tools: z
    .array(z.object({ functionDeclarations: z.array(declarationSchema).default([]) }))
    .default([]),
});

/** Past the compression threshold, and within the context window. */
const FULL_CONTEXT_TOKENS = 900_000;

/**
 * Every request starts with a tree of the project's files. It is removed so that a name listed
 * there does not count as a reference to the file.
 */
const FILE_TREE_LINE = /^[│ ]*[├└]───.*\n/gm;

/**
 * By default a small model picks the model for each prompt. This answer picks the larger one, in the
 * formats of both routers.
 */
const ROUTING = {
  reasoning: "",
  model_choice: "pro",
  complexity_reasoning: "",
  complexity_score: 100,
};

const serializeWithoutPadding = (contents: unknown): string =>
  JSON.stringify(contents, (key, value: unknown) =>
    key === "thoughtSignature" ? undefined : value,
  );

/**
 * Compression keeps the last 30% of the history by size, and scripted turns are tiny beside the
 * preamble. So each answer is padded, in the only field that the CLI keeps but does not display.
 */
function paddedTextPart(text: string, history: string): object {
  return { text, thoughtSignature: "A".repeat(history.length) };
}

function respond(path: string, part: object, overflow = false): ModelResponse {
  const promptTokenCount = overflow ? FULL_CONTEXT_TOKENS : 20_000;
  const response = {
    candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
    usageMetadata: {
      promptTokenCount,
      candidatesTokenCount: 10,
      totalTokenCount: promptTokenCount + 10,
    },
  };
  return path.includes(":stream") ? eventStream([response]) : jsonResponse(response);
}

/** Answers one request of the Gemini API. */
export async function answer(
  { path, body }: ModelRequest,
  model: ScriptedModel,
  context: RunContext,
): Promise<ModelResponse> {
  if (path.includes(":countTokens")) return jsonResponse({ totalTokens: 1000 });
  if (!/:(streamG|g)enerateContent/.test(path)) return jsonResponse({}, 404);

  const { systemInstruction, contents, tools } = requestSchema.parse(body);
  const history = serializeWithoutPadding(contents);
  const text = extractText([systemInstruction, JSON.parse(history)]).replace(FILE_TREE_LINE, "");
  const declared = tools.flatMap(({ functionDeclarations }) => functionDeclarations);
  if (declared.length === 0) {
    if (extractText(systemInstruction).includes("<state_snapshot>")) {
      return respond(path, { text: `<state_snapshot>${model.summary(text)}</state_snapshot>` });
    }
    if (/complexity_score|model_choice/.test(extractText(systemInstruction))) {
      return respond(path, { text: JSON.stringify(ROUTING) });
    }
    model.sideRequest(text);
    return respond(path, { text: "{}" });
  }

  const names = declared.map(({ name }) => name);
  const completeTaskTool = declared.find(({ name }) => name === "complete_task");
  const openingText = completeTaskTool ? text : "";
  const action = model.agent({
    text,
    openingText,
    printed: readCallOutput(contents.at(-1)?.parts),
    supportsAction: (action) => supportsAction(action, names),
  });
  if ("call" in action) {
    const functionCall = { id: action.id, ...toCall(action.call, action.task, context.project) };
    return respond(path, { functionCall }, action.overflow);
  }
  const part = completeTaskTool
    ? { functionCall: completeTaskCall(action.say, JSON.stringify(completeTaskTool)) }
    : paddedTextPart(action.say, history);
  return respond(path, part, action.overflow);
}
