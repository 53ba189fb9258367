import { renameSync } from "node:fs";
import { join } from "node:path";
import type { Verdict } from "../../kinds/gate/verdict.ts";
import type { HookInput } from "../../model/hook-exchange.ts";
import type { Scope } from "../../model/vocabulary.ts";
import { readRegularFile } from "../../system/regular-files.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import type { HookContext } from "../hook-context.ts";
import { fileSize, writeGateFile } from "./gate-files.ts";
import { gatesFolder, sessionFile } from "./state-paths.ts";

export const MAX_LOG_BYTES = 512 * 1024;

const COUNTERS = ["refused", "asked", "observed", "unknown", "met", "reported"] as const;
type Counter = (typeof COUNTERS)[number];

/**
 * How many calls a rule refused, asked about, only observed, could not judge, found to satisfy
 * it, or reported afterwards.
 */
export type GateCounts = Record<Counter, number>;

type RulesByCounter = Partial<Record<Counter, string[]>>;

function toCounter({ outcome, rule }: Verdict, { moment }: HookInput): Counter {
  if (outcome === "met") return "met";
  if (outcome === "unknown" || outcome === "pending") return "unknown";
  if (rule.mode === "observe") return "observed";
  if (moment === "after-call" && outcome === "refuse") return "reported";
  return outcome === "ask" ? "asked" : "refused";
}

/** Logs and counts verdicts, by rule id alone: a command line or a path may hold a secret. */
export function logVerdicts(
  verdicts: Verdict[],
  { input, projectRoot, compiled: { scope } }: HookContext,
): void {
  if (verdicts.length === 0) return;
  const rules: RulesByCounter = {};
  for (const verdict of verdicts) {
    const counter = toCounter(verdict, input);
    rules[counter] = [...(rules[counter] ?? []), verdict.rule.id];
  }
  const { session, call } = input;
  const at = new Date().toISOString();
  const entry = { schema: 1, at, project: projectRoot, scope, session, tool: call?.tool, ...rules };
  const log = join(gatesFolder(), "log.jsonl");
  if (fileSize(log) > MAX_LOG_BYTES)
    tryOrUndefined(() => renameSync(log, join(gatesFolder(), "log.1.jsonl")));
  writeGateFile(log, `${JSON.stringify(entry)}\n`, "append");

  // Appended, because the hooks of parallel calls run at the same time.
  const counts = sessionFile(session, "counts.jsonl");
  if (fileSize(counts) < MAX_LOG_BYTES)
    writeGateFile(counts, `${JSON.stringify({ schema: 1, scope, ...rules })}\n`, "append");
}

/**
 * One install's counts in a session, by rule id. A rule with no verdicts is absent. A line that
 * names no scope counts for any install.
 */
export function readGateCounts(session: string, scope: Scope): Map<string, GateCounts> {
  const counts = new Map<string, GateCounts>();
  const text =
    tryOrUndefined(() => readRegularFile(sessionFile(session, "counts.jsonl")).toString()) ?? "";
  for (const line of text.split("\n")) {
    const entry: (RulesByCounter & { schema?: number; scope?: Scope }) | undefined = tryOrUndefined(
      () => JSON.parse(line),
    );
    if (entry?.schema !== 1 || (entry.scope ?? scope) !== scope) continue;
    for (const counter of COUNTERS) {
      for (const id of entry[counter] ?? []) {
        const count = counts.get(id) ?? {
          refused: 0,
          asked: 0,
          observed: 0,
          unknown: 0,
          met: 0,
          reported: 0,
        };
        count[counter] += 1;
        counts.set(id, count);
      }
    }
  }
  return counts;
}
