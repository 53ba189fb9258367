import { closest, distance } from "fastest-levenshtein";
import { compareVersions } from "../../system/compare-versions.ts";
import { nodeAt } from "../../system/json-text.ts";
import type { CheckedCli } from "../diagnosis.ts";
import { type Finding, finding, type Location } from "../finding.ts";
import { ifObserved, lacks, versionText, wasObserved, withEffectOnFile } from "../observed.ts";
import {
  effectiveProperties,
  isEmptyNode,
  locateNode,
  type SettingsFile,
} from "../settings-file.ts";

/** Each event that any measured release has, with the first such release. */
function firstReleaseByEvent({ evidence }: CheckedCli): Map<string, string> {
  const runs = evidence.behaviours.find(({ id }) => id === "events")?.runs ?? [];
  return new Map(
    runs
      .toReversed()
      .flatMap(({ from, value }) =>
        (Array.isArray(value) ? value : []).map((name) => [name, from] as const),
      ),
  );
}

function eventFindings(cli: CheckedCli, event: string, at: Location): Finding[] {
  if (wasObserved(cli, "events", lacks(event)) === "no") return [];
  const { evidence, versions, origin } = cli;
  const seen = firstReleaseByEvent(cli);
  const nearest = closest(event, [...seen.keys()]) ?? "";
  const isTypo = !seen.has(event) && distance(event.toLowerCase(), nearest.toLowerCase()) <= 2;
  const newest = evidence.behaviours.find(({ id }) => id === "events")?.runs.at(-1)?.to ?? "0.0.0";
  const mayBeNewer =
    origin === "assumed" || versions.every((each) => compareVersions(each, newest) > 0);
  if (mayBeNewer && !seen.has(event) && !isTypo) {
    const message = `No release up to ${newest} has the event "${event}". A newer one may.`;
    return [
      finding(
        "unmeasured-event",
        "warning",
        at,
        message,
        "Check the name against your release's documentation.",
      ),
    ];
  }
  const fix = seen.has(event)
    ? `Use a release that has it, such as ${seen.get(event)}, or remove it.`
    : isTypo
      ? `Write "${nearest}".`
      : `Remove it, or use an event that exists, such as "${nearest}".`;
  const message = `There is no event "${event}" on ${versionText(cli)}, so its hooks never fire.`;
  const unknown = withEffectOnFile(
    cli,
    finding("unknown-event", "error", at, message, fix),
    "unknown-event-voids-file",
  );
  return ifObserved(cli, unknown, "events", lacks(event));
}

/** Reports the keys of "hooks" that are not events on this version. */
export function unknownEventFindings(cli: CheckedCli, settings: SettingsFile): Finding[] {
  return effectiveProperties(nodeAt(settings.root, ["hooks"])).flatMap(([event, node]) => {
    const losesNothing = isEmptyNode(node) && wasObserved(cli, "unknown-event-voids-file") === "no";
    return eventFindings(cli, event, locateNode(settings, node)).map(
      (each): Finding => (losesNothing ? { ...each, severity: "warning" } : each),
    );
  });
}

/** Reports events at the top level of the file, outside "hooks". */
export function misplacedEventFindings(cli: CheckedCli, settings: SettingsFile): Finding[] {
  const events = firstReleaseByEvent(cli);
  return effectiveProperties(settings.root)
    .filter(([key]) => events.has(key))
    .map(([event, node]) => {
      const message = `"${event}" is outside "hooks", so its hooks never fire.`;
      const location = locateNode(settings, node);
      return withEffectOnFile(
        cli,
        finding("event-outside-hooks", "error", location, message, 'Move it into "hooks".'),
        "loose-event-voids-file",
      );
    });
}
