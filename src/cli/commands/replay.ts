import { statSync } from "node:fs";
import { basename } from "node:path";
import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import { currentLocations } from "../../install/locations.ts";
import { openTranscript, projectTranscripts } from "../../platforms/find-transcripts.ts";
import { loadPolicy } from "../../policy/load.ts";
import { replay } from "../../reports/activity/replay.ts";
import { pluralize } from "../../system/pluralize.ts";
import type { Transcript } from "../../transcript/records.ts";
import {
  type ActivityFlags,
  printActivity,
  refuseUnknownRule,
  startOfPeriod,
  withActivityFlags,
} from "../activity-report.ts";
import { withFlags } from "../flags.ts";
import { projectRoots } from "../installed-rules.ts";
import { policyFileFromFlags } from "../policy-file.ts";
import { readOnlyWorlds } from "../read-only-world.ts";

interface Flags extends ActivityFlags {
  transcript?: string;
}

function listTranscripts(flags: Flags): Transcript[] {
  if (flags.transcript !== undefined) return [openTranscript(flags.transcript)];
  const all = projectRoots(currentLocations().project).flatMap((root) => [
    ...projectTranscripts(root),
  ]);
  const distinct = [...new Map(all.map((each) => [each.file, each])).values()];
  return distinct.filter(({ file }) => statSync(file).mtimeMs >= startOfPeriod(flags));
}

/** Rewrites one line of a terminal whenever the percentage changes. */
function progressLine(): { show(fraction: number): void; clear(): void } {
  let shown = "";
  const write = (text: string): void => {
    if (process.stderr.isTTY && text !== shown)
      process.stderr.write(`\r${text.padEnd(shown.length)}\r`);
    shown = text;
  };
  return {
    show: (fraction) => write(`Replaying… ${Math.floor(fraction * 100)}%`),
    clear: () => write(""),
  };
}

async function run(flags: Flags): Promise<void> {
  const { policy, file } = loadPolicy(policyFileFromFlags(flags));
  refuseUnknownRule(
    flags,
    policy.rules.map(({ id }) => id),
  );
  const rules = policy.rules.filter(({ id }) => id === (flags.rule ?? id));
  const transcripts = listTranscripts(flags);
  // Node 24 would grow its space for short-lived objects, and take 269 MB for 500 MB of transcripts.
  setFlagsFromString("--semi-space-growth-factor=1");
  const line = progressLine();
  const options = {
    since: startOfPeriod(flags),
    makeWorld: readOnlyWorlds(file),
    progress: line.show,
  };
  const { activities, notReplayed, calls } = await replay(rules, transcripts, options).finally(
    line.clear,
  );

  const fired = activities.filter((each) => each.calls.length > 0);
  const skipped = notReplayed.map(({ id }) => id);
  printActivity(
    {
      command: "replay",
      headline: `${fired.length} of ${pluralize(activities.length, "rule")} would have fired`,
      lead:
        transcripts.length > 0
          ? `This is ${basename(file)} as it now reads, over ${pluralize(calls, "past call")} in ${pluralize(transcripts.length, "transcript")}.`
          : "No transcript of this project was found. Name one with --transcript FILE.",
      activities,
      notes: [
        "Old calls are judged against today's disk and branch, and by their text alone. Nothing was run or changed.",
        ...(fired.some(({ counts }) => counts.checked)
          ? ['"checked" is a call that would have waited for a check.']
          : []),
        ...(skipped.length > 0
          ? [
              `Not replayed, as they judge a whole turn or session: ${skipped.length > 1 ? "rules" : "rule"} ${skipped.join(", ")}.`,
            ]
          : []),
      ],
      next: "Next: narrow a rule that would have stopped harmless work, then run `abp-recipes install`.",
      figures: { transcripts: transcripts.length, calls, notReplayed: skipped },
    },
    flags,
  );
}

export function define(command: Command): void {
  withFlags(withActivityFlags(command), "policy", "json")
    .option("--transcript <file>", "read this transcript, not all of the project's")
    .action(run);
}
