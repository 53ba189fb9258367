import * as z from "zod";
import { extractText } from "../scripted-model/server.ts";

const partSchema = z.object({ functionResponse: z.object({ response: z.unknown() }) });

const SHELL_RESULT =
  /^(?:<untrusted_context>\n)?Output: (?:\(empty\))?([\s\S]*?)(?:\nExit Code: \d+)?\nProcess Group PGID: \d+(?:\n<\/untrusted_context>)?$/;

/** What a call printed, from the parts of the message that carries its result. */
export function readCallOutput(parts: unknown): string | undefined {
  const part = [parts].flat().flatMap((each) => partSchema.safeParse(each).data ?? [])[0];
  return part && extractText(part.functionResponse.response).replace(SHELL_RESULT, "$1");
}
