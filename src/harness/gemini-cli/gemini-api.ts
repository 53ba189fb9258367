import { z } from "zod";
import type { ModelRequest, ModelResponse, RunContext } from "../driver.ts";
import type { ScriptedModel } from "../scripted-model/scripted-model.ts";
import { eventStream, jsonResponse, textsIn } from "../scripted-model/server.ts";
import { completion, offers, toCall } from "./tool-calls.ts";

const declarationSchema = z.looseObject({ name: z.string() });
const requestSchema = z.object({
  systemInstruction: z.unknown().optional(),
  contents: z.array(z.object({ role: z.string().optional(), parts: z.unknown() })),
  tools: z
    .array(z.object({ functionDeclarations: z.array(declarationSchema).default([]) }))
    .default([]),
});

/** Past the compression threshold, and within the context window. */
const FULL_CONTEXT = 900_000;

/** Every request opens with a tree of the project's file names, which points to none of them. */
const FILE_TREE_LINE = /^[│ ]*[├└]───.*\n/gm;

const withoutBallast = (contents: unknown): string =>
  JSON.stringify(contents, (key, value: unknown) =>
    key === "thoughtSignature" ? undefined : value,
  );

/**
 * A summary spares the last 30% of the history by size. A script's turns are tiny beside the preamble,
 * so each answer is given weight, in the one field that the CLI keeps and does not draw.
 */
function weighty(text: string, history: string): object {
  return { text, thoughtSignature: "A".repeat(history.length) };
}

function respond(path: string, part: object, overflow = false): ModelResponse {
  const promptTokenCount = overflow ? FULL_CONTEXT : 20_000;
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
  director: ScriptedModel,
  stage: RunContext,
): Promise<ModelResponse> {
  if (path.includes(":countTokens")) return jsonResponse({ totalTokens: 1000 });
  if (!/:(streamG|g)enerateContent/.test(path)) return jsonResponse({}, 404);

  const { systemInstruction, contents, tools } = requestSchema.parse(body);
  const history = withoutBallast(contents);
  const text = textsIn([systemInstruction, JSON.parse(history)]).replace(FILE_TREE_LINE, "");
  const declared = tools.flatMap(({ functionDeclarations }) => functionDeclarations);
  if (declared.length === 0) {
    if (textsIn(systemInstruction).includes("<state_snapshot>")) {
      return respond(path, { text: `<state_snapshot>${director.summary(text)}</state_snapshot>` });
    }
    director.sideRequest(text);
    return respond(path, { text: "{}" });
  }

  const names = declared.map(({ name }) => name);
  const finish = declared.find(({ name }) => name === "complete_task");
  const opening = finish ? text : "";
  const cue = director.agent({ text, opening, offers: (act) => offers(act, names) });
  if ("call" in cue) {
    const functionCall = { id: cue.id, ...toCall(cue.call, cue.task, stage.project) };
    return respond(path, { functionCall }, cue.overflow);
  }
  const part = finish
    ? { functionCall: completion(cue.say, JSON.stringify(finish)) }
    : weighty(cue.say, history);
  return respond(path, part, cue.overflow);
}
