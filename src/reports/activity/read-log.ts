import { readFileSync } from "node:fs";
import { z } from "zod";
import { PLATFORM_IDS } from "../../model/ids.ts";
import { SCOPES } from "../../model/vocabulary.ts";
import { logFiles } from "../../runtime/gates/log.ts";
import { ALLOWANCE_EVENTS, INTERVENTIONS, type LogEntry } from "../../runtime/gates/log-entry.ts";
import { tryParseJson } from "../../system/json.ts";
import { isWithin } from "../../system/paths.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";

export const LOGGED_OUTCOMES = [...INTERVENTIONS, ...ALLOWANCE_EVENTS];

const entrySchema = z.object({
  schema: z.literal(1),
  at: z.iso.datetime(),
  project: z.string(),
  scope: z.enum(SCOPES).optional(),
  session: z.string().optional(),
  tool: z.string().optional(),
  platform: z.enum(PLATFORM_IDS).optional(),
  transcript: z.string().optional(),
  call: z.string().optional(),
  rules: z.record(z.string(), z.array(z.string())).optional(),
  ...Object.fromEntries(LOGGED_OUTCOMES.map((name) => [name, z.array(z.string()).optional()])),
});

/** The log's entries for a project in any of its worktrees, oldest first. A damaged line is passed over. */
export function readLog(roots: string[]): LogEntry[] {
  return logFiles()
    .toReversed()
    .flatMap((file) => tryOrUndefined(() => readFileSync(file, "utf8").split("\n")) ?? [])
    .flatMap((line) => entrySchema.safeParse(tryParseJson(line)).data ?? [])
    .filter(({ project }) => roots.some((root) => isWithin(root, project)));
}

/** The time from which the log is whole, in milliseconds since 1970. It is 0 until old lines are dropped. */
export function logIsWholeFrom(): number {
  const [, older] = logFiles();
  const [first = ""] = tryOrUndefined(() => readFileSync(older, "utf8").split("\n", 1)) ?? [];
  return Date.parse(entrySchema.safeParse(tryParseJson(first)).data?.at ?? "") || 0;
}
