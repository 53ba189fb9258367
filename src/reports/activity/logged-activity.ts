import { judgesAgent } from "../../kinds/kinds.ts";
import type { Rule } from "../../model/policy.ts";
import type { Scope } from "../../model/vocabulary.ts";
import { INTERVENTIONS, type LogEntry, ruleChecksums } from "../../runtime/gates/log-entry.ts";
import { findCommands } from "./find-commands.ts";
import { LOGGED_OUTCOMES } from "./read-log.ts";
import {
  addCall,
  DAY,
  keepLatest,
  type RuleActivity,
  type RuleCall,
  startActivity,
} from "./rule-activity.ts";

/** How long an observing rule must have been quiet before it looks ready. */
export const QUIET_DAYS = 7;

export interface InstalledRules {
  scope: Scope;
  rules: Rule[];
  /** When these rules were installed, in milliseconds since 1970. */
  since: number;
  /** The ids of the rules whose recipe writes to the log. */
  logged: Set<string>;
}

/** Times in milliseconds since 1970. */
interface Period {
  since: number;
  lastSessionAt: number;
  /** The log has lost lines from before this. */
  wholeFrom: number;
}

export const hasFired = ({ counts }: Pick<RuleActivity, "counts">): boolean =>
  INTERVENTIONS.some((outcome) => counts[outcome]);

type LoggedCall = RuleCall & { entry: LogEntry };

/** The rule that an entry's id meant, which may have moved since. */
function findRule(
  id: string,
  entry: LogEntry,
  rules: Rule[],
  checksums: Map<Rule, string[]>,
): Rule | undefined {
  const [meaning, words] = entry.rules?.[id] ?? [];
  if (!meaning) return rules.find((rule) => rule.id === id);
  const likeness = (rule: Rule): number => {
    const [ownMeaning, ownWords] = checksums.get(rule) ?? [];
    const same = Number(ownMeaning === meaning) + Number(ownWords === words);
    return same && 2 * same + Number(rule.id === id);
  };
  return rules.filter(likeness).sort((a, b) => likeness(b) - likeness(a))[0];
}

function adviceOn(
  { rule, calls, counts }: RuleActivity,
  install: InstalledRules,
  { lastSessionAt, wholeFrom }: Period,
): string | undefined {
  if (!install.logged.has(rule.id)) return "Its recipe keeps no log.";
  const lead =
    wholeFrom > install.since
      ? "It has not fired as far back as the log goes."
      : "It has never fired.";
  const neverFired = hasFired({ counts }) ? undefined : lead;
  if (rule.mode !== "observe") return neverFired;
  const times = calls.map(({ at }) => Date.parse(at ?? ""));
  const quietSince = times.length > 0 ? Math.max(...times) : Math.max(install.since, wholeFrom);
  const enforce = 'delete "mode: observe" and run install.';
  if (lastSessionAt - quietSince >= QUIET_DAYS * DAY) {
    return `${neverFired ? `${neverFired} ` : ""}It looks ready to enforce: it would have stopped nothing in over ${QUIET_DAYS} days up to the latest session. To do so, ${enforce}`;
  }
  return counts.observed
    ? `If each of these calls should have been stopped, it is ready to enforce: ${enforce}`
    : neverFired;
}

/** What each installed rule did. `others` counts what rules did that are no longer installed. */
export function loggedActivity(
  installs: InstalledRules[],
  entries: LogEntry[],
  period: Period,
): { activities: RuleActivity[]; others: number } {
  const activities = new Map<Rule, RuleActivity<LoggedCall>>();
  const all = new Map<Rule, RuleActivity<LoggedCall>>();
  for (const { scope, rules } of installs) {
    for (const rule of rules.filter(judgesAgent)) {
      activities.set(rule, startActivity(rule, scope));
      all.set(rule, startActivity(rule, scope));
    }
  }
  const checksums = new Map([...all.keys()].map((rule) => [rule, ruleChecksums(rule)]));
  let others = 0;
  for (const entry of entries) {
    const isInPeriod = Date.parse(entry.at) >= period.since;
    const { rules = [] } = installs.find(({ scope }) => scope === (entry.scope ?? scope)) ?? {};
    for (const outcome of LOGGED_OUTCOMES) {
      for (const id of entry[outcome] ?? []) {
        const rule = findRule(id, entry, rules, checksums);
        const call = {
          at: entry.at,
          outcome,
          command: null,
          platform: entry.platform ?? null,
          entry,
        };
        const [ever, inPeriod] = rule ? [all.get(rule), activities.get(rule)] : [];
        if (ever) addCall(ever, call);
        if (inPeriod && isInPeriod) addCall(inPeriod, call);
        else if (isInPeriod) others += 1;
      }
    }
  }

  for (const activity of activities.values()) keepLatest(activity);
  const commands = findCommands(
    [...activities.values()].flatMap(({ calls }) => calls.map(({ entry }) => entry)),
  );
  const finished = [...activities].map(([rule, activity]): RuleActivity => {
    const install = installs.find(({ scope }) => scope === activity.scope);
    const calls = activity.calls.map(({ entry, ...call }) => ({
      ...call,
      command: commands.get(entry) ?? null,
    }));
    return {
      ...activity,
      calls,
      advice: install && adviceOn(all.get(rule) ?? activity, install, period),
    };
  });
  return { activities: finished, others };
}
