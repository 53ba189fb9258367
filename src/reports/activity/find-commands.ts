import { existsSync } from "node:fs";
import { ADAPTERS } from "../../platforms/adapters.ts";
import { callChecksum, callText, type LogEntry } from "../../runtime/gates/log-entry.ts";
import { readRecords } from "../../transcript/read.ts";
import type { Transcript } from "../../transcript/records.ts";
import { shortened } from "./rule-activity.ts";

export function withSubagents(transcript: Transcript, since = 0): Transcript[] {
  return [transcript, ...(transcript.format.subagents?.(transcript.file, since) ?? [])];
}

function addCommands(
  transcript: Transcript,
  entries: LogEntry[],
  found: Map<LogEntry, string>,
): void {
  const inScripts = entries.filter(({ tool }) => tool === "shim");
  const byChecksum = new Map<string, string | undefined>(
    entries.map(({ call = "" }) => [call, undefined]),
  );
  const startedAt = new Map<LogEntry, string>();
  for (const each of withSubagents(transcript)) {
    for (const record of readRecords(each)) {
      if (record.type !== "tool-call") continue;
      const checksum = callChecksum(record.call);
      if (byChecksum.has(checksum)) byChecksum.set(checksum, shortened(callText(record.call)));
      const { at } = record;
      if (!at || !record.call.actions.some(({ type }) => type === "shell")) continue;
      // A transcript shows the call that started a script, and not what a shim saw inside it.
      for (const entry of inScripts.filter(
        (entry) => at <= entry.at && at >= (startedAt.get(entry) ?? ""),
      )) {
        startedAt.set(entry, at);
        found.set(entry, shortened(callText(record.call)));
      }
    }
  }
  for (const entry of entries) {
    const command = byChecksum.get(entry.call ?? "");
    if (command) found.set(entry, command);
  }
}

/** The command of each entry whose transcript still has it. Each transcript is read once. */
export function findCommands(entries: LogEntry[]): Map<LogEntry, string> {
  const found = new Map<LogEntry, string>();
  for (const file of new Set(entries.map(({ transcript }) => transcript))) {
    const own = entries.filter(({ transcript }) => transcript === file);
    const platform = own[0]?.platform;
    if (file && platform && existsSync(file))
      addCommands({ file, format: ADAPTERS[platform].transcript }, own, found);
  }
  return found;
}
