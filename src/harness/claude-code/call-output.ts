import * as z from "zod";
import { compareVersions } from "../../system/compare-versions.ts";
import { extractText } from "../scripted-model/server.ts";

const resultSchema = z.object({
  type: z.literal("tool_result"),
  content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]),
});

const REMINDER = /<system-reminder>[\s\S]*?<\/system-reminder>/g;
const STALE_READ_NOTE = /^\[This command modified \d+ files? you've previously read: .*\]$/m;
const REPEATED_FAILURE = /^(Exit code \d+\n)(.+)\n\n\2\s*$/s;
const STATUS = /^Exit code \d+\n?|^\((Bash|PowerShell) completed with no output\)/;

/** Many releases before 2.1.71 send the output of a failed command twice. */
function mayRepeatFailures(userAgent: string): boolean {
  const version = userAgent.match(/^claude-cli\/(\d+\.\d+\.\d+)/)?.[1];
  return version !== undefined && compareVersions(version, "2.1.71") < 0;
}

/** What a call printed, from the content of the message that carries its result. */
export function readCallOutput(content: unknown, userAgent = ""): string | undefined {
  const result = [content].flat().flatMap((block) => resultSchema.safeParse(block).data ?? [])[0];
  if (!result) return undefined;
  const text = extractText(result.content).replace(REMINDER, "").replace(STALE_READ_NOTE, "");
  const output = mayRepeatFailures(userAgent) ? text.replace(REPEATED_FAILURE, "$1$2") : text;
  return output.replace(STATUS, "");
}
