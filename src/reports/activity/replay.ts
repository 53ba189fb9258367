import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { Verdict } from "../../kinds/gate/verdict.ts";
import type { World } from "../../kinds/gate/world.ts";
import { judgeCall } from "../../kinds/judge.ts";
import { judgesAgent, ruleRole } from "../../kinds/kinds.ts";
import { PLATFORM_IDS } from "../../model/ids.ts";
import type { Rule } from "../../model/policy.ts";
import { ADAPTERS } from "../../platforms/adapters.ts";
import { callChecksum, callText } from "../../runtime/gates/log-entry.ts";
import { type Bookmark, readRecords } from "../../transcript/read.ts";
import type { Transcript } from "../../transcript/records.ts";
import { withSubagents } from "./find-commands.ts";
import {
  addCall,
  keepLatest,
  type RuleActivity,
  shortened,
  startActivity,
} from "./rule-activity.ts";

/** A resumed session's file repeats earlier calls. This many are remembered, to count each once. */
const REMEMBERED_CALLS = 50_000;

export interface Replay {
  activities: RuleActivity[];
  /** The rules that judge a turn or a session's state, which no single past call shows. */
  notReplayed: Rule[];
  calls: number;
}

export interface ReplayOptions {
  /** In milliseconds since 1970. */
  since: number;
  /** A world that can run nothing. It caches the disk, so each call gets a new one. */
  makeWorld(): World;
  progress(fraction: number): void;
}

function judgesOneCall(rule: Rule): boolean {
  const role = ruleRole(rule);
  return role.acts === "before-call" && !role.remembersLastPass;
}

function toOutcome({ outcome, rule }: Verdict): string | undefined {
  if (outcome === "pending") return "checked";
  if (outcome !== "refuse" && outcome !== "ask") return undefined;
  if (rule.mode === "observe") return "observed";
  return outcome === "ask" ? "asked" : "refused";
}

/** What rules would have done to the calls of past sessions. Its memory does not grow with them. */
export async function replay(
  rules: Rule[],
  transcripts: Transcript[],
  { since, makeWorld, progress }: ReplayOptions,
): Promise<Replay> {
  const replayed = rules.filter(judgesOneCall);
  const activities = new Map(replayed.map((rule) => [rule.id, startActivity(rule, "project")]));
  const files = transcripts.flatMap((transcript) => {
    const platform =
      PLATFORM_IDS.find((id) => ADAPTERS[id].transcript === transcript.format) ?? null;
    return withSubagents(transcript, since).map((each) => ({
      ...each,
      platform,
      size: statSync(each.file).size,
    }));
  });
  const total = files.reduce((sum, { size }) => sum + size, 0);
  const seen = new Set<string>();
  let [bytes, calls] = [0, 0];

  for (const { platform, size, ...transcript } of files) {
    const bookmark: Bookmark = { offset: 0, recentIds: [] };
    let sessionFolder: string | undefined;
    for (const record of readRecords(transcript, bookmark)) {
      if (record.type === "session") sessionFolder = record.cwd ?? sessionFolder;
      if (record.type !== "tool-call" || Date.parse(record.at ?? "") < since) continue;
      calls += 1;
      progress((bytes + bookmark.offset) / total);
      const world = makeWorld();
      const cwd = isAbsolute(record.call.cwd)
        ? record.call.cwd
        : (sessionFolder ?? world.projectRoot);
      const { verdicts } = await judgeCall(replayed, { ...record.call, cwd }, world);
      const identity = `${record.callId} ${record.at} ${callChecksum(record.call)}`;
      if (!verdicts.some(toOutcome) || (record.callId && seen.has(identity))) continue;
      if (seen.size < REMEMBERED_CALLS) seen.add(shortened(identity));
      const command = shortened(callText(record.call));
      for (const verdict of verdicts) {
        const [outcome, activity] = [toOutcome(verdict), activities.get(verdict.rule.id)];
        if (outcome && activity)
          addCall(activity, { at: record.at ?? null, outcome, command, platform });
      }
    }
    bytes += size;
  }
  for (const activity of activities.values()) keepLatest(activity);
  const notReplayed = rules.filter((rule) => judgesAgent(rule) && !judgesOneCall(rule));
  return { activities: [...activities.values()], notReplayed, calls };
}
