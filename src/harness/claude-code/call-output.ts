import * as z from "zod";
import { extractText } from "../scripted-model/server.ts";

const resultSchema = z.object({
  type: z.literal("tool_result"),
  content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]),
});

const REMINDER = /<system-reminder>[\s\S]*?<\/system-reminder>/g;
const STALE_READ_NOTE = /^\[This command modified \d+ files? you've previously read: .*\]$/m;
/** Older releases, such as 2.1.48, give the output of a command that fails twice. */
const REPEATED_FAILURE = /^(Exit code \d+\n)(.+)\n\n\2\s*$/s;
const STATUS = /^Exit code \d+\n?|^\((Bash|PowerShell) completed with no output\)/;

/** What a call printed, from the content of the message that carries its result. */
export function readCallOutput(content: unknown): string | undefined {
  const result = [content].flat().flatMap((block) => resultSchema.safeParse(block).data ?? [])[0];
  return (
    result &&
    extractText(result.content)
      .replace(REMINDER, "")
      .replace(STALE_READ_NOTE, "")
      .replace(REPEATED_FAILURE, "$1$2")
      .replace(STATUS, "")
  );
}
