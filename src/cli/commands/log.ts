import { statSync } from "node:fs";
import type { Command } from "commander";
import { currentLocations } from "../../install/locations.ts";
import { projectTranscripts } from "../../platforms/find-transcripts.ts";
import { hasFired, loggedActivity } from "../../reports/activity/logged-activity.ts";
import { logIsWholeFrom, readLog } from "../../reports/activity/read-log.ts";
import { pluralize } from "../../system/pluralize.ts";
import {
  type ActivityFlags,
  printActivity,
  refuseUnknownRule,
  startOfPeriod,
  withActivityFlags,
} from "../activity-report.ts";
import { withFlags } from "../flags.ts";
import { projectRoots, readInstalledRules } from "../installed-rules.ts";

async function log(flags: ActivityFlags): Promise<void> {
  const { project } = currentLocations();
  const installs = await readInstalledRules();
  refuseUnknownRule(
    flags,
    installs.flatMap(({ rules }) => rules.map(({ id }) => id)),
  );
  const entries = readLog(projectRoots(project));
  const [latest] = projectTranscripts(project);
  const lastSessionAt = Math.max(
    latest ? statSync(latest.file).mtimeMs : 0,
    Date.parse(entries.at(-1)?.at ?? "") || 0,
  );
  const since = startOfPeriod(flags);
  const { activities, others } = loggedActivity(installs, entries, {
    since,
    lastSessionAt,
    wholeFrom: logIsWholeFrom(),
  });

  const fired = activities.filter(hasFired);
  const start = entries[0] && new Date(Math.max(since, Date.parse(entries[0].at))).toISOString();
  const isUnfound = fired.some(({ calls }) =>
    calls.some(({ command, platform }) => platform && !command),
  );
  printActivity(
    {
      command: "log",
      headline: `${fired.length} of ${pluralize(activities.length, "rule")} fired`,
      lead: start
        ? `This covers every CLI and worktree on this machine, from ${start.slice(0, 10)}. Times are UTC.`
        : "The log has nothing on this project yet.",
      activities,
      notes: [
        ...(isUnfound
          ? ["A line with no command is the end of a turn, or its transcript is gone."]
          : []),
        ...(others > 0
          ? [`Left out: ${pluralize(others, "call")} under rules that are no longer installed.`]
          : []),
      ],
      next: "Next: `abp-recipes log --rule ID` shows more, and `abp-recipes allow ID` lets one call through.",
      figures: { since: start ?? null },
    },
    flags,
  );
}

export function define(command: Command): void {
  withFlags(withActivityFlags(command), "json").action(log);
}
