import type { BehaviourFor } from "../codes.ts";
import type { CheckedCli } from "../diagnosis.ts";
import { type Finding, finding } from "../finding.ts";
import { type HookEntry, isOurs } from "../hook-entries.ts";
import { ifObserved, versionText } from "../observed.ts";
import { TOOL_EVENTS } from "./names.ts";

const IGNORABLE_KEYS: Record<
  string,
  [behaviour: BehaviourFor<"key-ignored">, effect: string, fix: string]
> = {
  if: [
    "if-is-ignored",
    "the hook runs for every call",
    "Upgrade, or look at the call in the hook.",
  ],
  args: ["args-is-ignored", "the command runs without them", 'Upgrade, or put them in "command".'],
  onFailure: [
    "on-failure-is-ignored",
    "it blocks nothing",
    'Upgrade, or end the command with "|| exit 2".',
  ],
  once: ["once-is-ignored", "the hook runs every time", "Have the hook remember that it ran."],
};

/** A timeout is suspect if it is over an hour, or a multiple of 1000. */
const looksLikeMilliseconds = (timeout: number): boolean =>
  timeout > 3600 || (timeout >= 1000 && timeout % 1000 === 0);

/** A recipe's evidence covers the other keys of our own hooks. */
function ourKeyFindings(cli: CheckedCli, entry: HookEntry): Finding[] {
  if (!entry.handler.args) return [];
  const message = `"args" is ignored on ${versionText(cli)}, so this gate lets every call through.`;
  const fix = "Upgrade the CLI, or install again for a range that includes this version.";
  return ifObserved(cli, finding("key-ignored", "error", entry, message, fix), "args-is-ignored");
}

/** Reports handler keys that are ignored or misleading on this version. */
export function keyFindings(cli: CheckedCli, entry: HookEntry): Finding[] {
  if (isOurs(entry)) return ourKeyFindings(cli, entry);
  const { handler, event } = entry;
  const found = Object.entries(IGNORABLE_KEYS)
    .filter(([key]) => handler[key])
    .flatMap(([key, [behaviour, effect, fix]]) => {
      const message = `"${key}" is ignored here on ${versionText(cli)}, so ${effect}.`;
      return ifObserved(cli, finding("key-ignored", "warning", entry, message, fix), behaviour);
    });
  if (handler.if && !TOOL_EVENTS.includes(event)) {
    const message = `"if" tests a tool call and ${event} has none, so the hook never fires.`;
    found.push(
      ...ifObserved(
        cli,
        finding("if-without-tool", "error", entry, message, 'Remove "if".'),
        "if-silences-other-events",
      ),
    );
  }
  const { timeout } = handler;
  if (typeof timeout === "number" && looksLikeMilliseconds(timeout)) {
    const message = `"timeout" counts seconds, so ${timeout} lets a stuck hook wait ${Math.round(timeout / 60)} minutes.`;
    const fix = `Write ${Math.ceil(timeout / 1000)} if you meant milliseconds.`;
    found.push(
      ...ifObserved(
        cli,
        finding("timeout-unit", "warning", entry, message, fix),
        "timeout-is-seconds",
      ),
    );
  }
  return found;
}
