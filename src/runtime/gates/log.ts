import { renameSync } from "node:fs";
import { join } from "node:path";
import type { Verdict } from "../../kinds/gate/verdict.ts";
import type { HookInput } from "../../model/hook-exchange.ts";
import type { Rule } from "../../model/policy.ts";
import type { Scope } from "../../model/vocabulary.ts";
import { readRegularFile } from "../../system/regular-files.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import type { HookContext } from "../hook-context.ts";
import { fileSize, writeGateFile } from "./gate-files.ts";
import {
  type AllowanceEvent,
  COUNTERS,
  type Counter,
  callChecksum,
  INTERVENTIONS,
  type LogEntry,
  type RuleIds,
  ruleChecksums,
} from "./log-entry.ts";
import { gatesFolder, sessionFile } from "./state-paths.ts";

export const MAX_LOG_BYTES = 512 * 1024;

/** The current file first. */
export const logFiles = (): [string, string] => [
  join(gatesFolder(), "log.jsonl"),
  join(gatesFolder(), "log.1.jsonl"),
];

export type GateCounts = Record<Counter, number>;

function toCounter({ outcome, rule }: Verdict, { moment }: HookInput): Counter {
  if (outcome === "met" || outcome === "allowed") return outcome;
  if (outcome === "unknown" || outcome === "pending") return "unknown";
  if (rule.mode === "observe") return "observed";
  if (moment === "after-call" && outcome === "refuse") return "reported";
  return outcome === "ask" ? "asked" : "refused";
}

function appendToLog(entry: Omit<LogEntry, "schema" | "at">): void {
  const [log, older] = logFiles();
  if (fileSize(log) > MAX_LOG_BYTES) tryOrUndefined(() => renameSync(log, older));
  writeGateFile(
    log,
    `${JSON.stringify({ schema: 1, at: new Date().toISOString(), ...entry })}\n`,
    "append",
  );
}

const checksumsById = (rules: Rule[]): LogEntry["rules"] =>
  Object.fromEntries(rules.map((rule) => [rule.id, ruleChecksums(rule)]));

export function logAllowanceEvent(
  event: AllowanceEvent,
  rule: Rule,
  scope: Scope,
  project: string,
): void {
  appendToLog({ project, scope, [event]: [rule.id], rules: checksumsById([rule]) });
}

/** Logs and counts verdicts. */
export function logVerdicts(verdicts: Verdict[], context: HookContext): void {
  if (verdicts.length > 0) context.caller.onceAnswered(() => storeVerdicts(verdicts, context));
}

function storeVerdicts(
  verdicts: Verdict[],
  { input, platform, projectRoot, compiled }: HookContext,
): void {
  const ids: RuleIds = {};
  for (const verdict of verdicts) {
    const counter = toCounter(verdict, input);
    ids[counter] ??= [];
    ids[counter].push(verdict.rule.id);
  }
  const { session, call, transcript } = input;
  const { scope } = compiled;
  // A shim judges by a narrowed copy of a rule, so the checksums are of the installed one.
  const fired = new Set(INTERVENTIONS.flatMap((counter) => ids[counter] ?? []));
  const rules = compiled.policy.rules.filter(({ id }) => fired.has(id));
  const details = fired.size > 0 && {
    platform,
    transcript,
    call: call && callChecksum(call),
    rules: checksumsById(rules),
  };
  appendToLog({ project: projectRoot, scope, session, tool: call?.tool, ...ids, ...details });

  // Appended, because the hooks of parallel calls run at the same time.
  const counts = sessionFile(session, "counts.jsonl");
  if (fileSize(counts) < MAX_LOG_BYTES)
    writeGateFile(counts, `${JSON.stringify({ schema: 1, scope, ...ids })}\n`, "append");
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
    const entry: (RuleIds & { schema?: number; scope?: Scope }) | undefined = tryOrUndefined(() =>
      JSON.parse(line),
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
          allowed: 0,
        };
        count[counter] += 1;
        counts.set(id, count);
      }
    }
  }
  return counts;
}
