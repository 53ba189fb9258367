import { closest, distance } from "fastest-levenshtein";
import { compareVersions } from "../../system/compare-versions.ts";
import { nodeAt } from "../../system/json-text.ts";
import type { CheckedCli } from "../diagnosis.ts";
import { type Finding, finding, type Location } from "../finding.ts";
import { type hooksIn, repeatsIn, type ShapeFault } from "../hook-entries.ts";
import { ifObserved, lacks, versionText, wasObserved, withEffectOnFile } from "../observed.ts";
import {
  effectiveProperties,
  locateNode,
  type SettingsFile,
  type SyntaxFault,
  shadowedProperties,
} from "../settings-file.ts";

const GROUP = '{ "matcher": "…", "hooks": [{ "type": "command", "command": "…" }] }';

function syntaxFindings(subject: CheckedCli, fault: SyntaxFault): Finding[] {
  const invalid = (message: string, fix: string): Finding<"invalid-json"> =>
    finding("invalid-json", "error", fault, message, fix);
  switch (fault.kind) {
    case "unreadable":
      return [
        finding(
          "unreadable-settings",
          "warning",
          fault,
          `This file was not checked: ${fault.detail}`,
          "Make it a file that this account can read.",
        ),
      ];
    case "comment":
      return [
        withEffectOnFile(
          subject,
          invalid("A comment is not JSON.", "Remove the comments."),
          "comment-voids-file",
        ),
      ];
    case "syntax":
      return [
        withEffectOnFile(
          subject,
          invalid(`This is not valid JSON (${fault.detail}).`, "Mend the syntax."),
          "trailing-comma-voids-file",
        ),
      ];
    case "bom": {
      const message = `On ${versionText(subject)} a byte order mark turns off every hook in this file.`;
      return ifObserved(
        subject,
        invalid(message, "Save it as UTF-8 without one."),
        "bom-voids-file",
      );
    }
  }
}

function shapeFinding(subject: CheckedCli, fault: ShapeFault): Finding {
  // Newer releases skip a faulty entry, but still give up the whole file for a faulty gate.
  const gate = fault.event === "PreToolUse" ? "malformed-gate-voids-file" : undefined;
  if (fault.kind === "object-matcher") {
    const message = `The matcher must be a text, but is of type ${fault.detail}, so its hooks never fire.`;
    return withEffectOnFile(
      subject,
      finding("object-matcher", "error", fault, message, 'Write it as "Edit|Write".'),
      gate ?? "object-matcher-voids-file",
    );
  }
  if (fault.kind === "loose-handler") {
    const message = `This ${fault.event} handler is outside a group, so it never fires.`;
    return withEffectOnFile(
      subject,
      finding("handler-outside-group", "error", fault, message, `Wrap it: ${GROUP}`),
      gate ?? "loose-handler-voids-file",
    );
  }
  const message = `This entry never fires: ${fault.detail}.`;
  return withEffectOnFile(
    subject,
    finding(
      "malformed-hook",
      "error",
      fault,
      message,
      `Give each event a list of groups: ${GROUP}`,
    ),
    gate ?? "malformed-entry-voids-file",
  );
}

/** Each event that any measured release has, with the first such release. */
function eventsEverSeen({ evidence }: CheckedCli): Map<string, string> {
  const runs = evidence.behaviours.find(({ id }) => id === "events")?.runs ?? [];
  return new Map(
    runs
      .toReversed()
      .flatMap(({ from, value }) =>
        (Array.isArray(value) ? value : []).map((name) => [name, from] as const),
      ),
  );
}

function eventFindings(subject: CheckedCli, event: string, at: Location): Finding[] {
  if (wasObserved(subject, "events", lacks(event)) === "no") return [];
  const { evidence, versions, origin } = subject;
  const seen = eventsEverSeen(subject);
  const nearest = closest(event, [...seen.keys()]) ?? "";
  const isSlip = !seen.has(event) && distance(event.toLowerCase(), nearest.toLowerCase()) <= 2;
  const newest = evidence.behaviours.find(({ id }) => id === "events")?.runs.at(-1)?.to ?? "0.0.0";
  const mayBeNewer =
    origin === "assumed" || versions.every((each) => compareVersions(each, newest) > 0);
  if (mayBeNewer && !seen.has(event) && !isSlip) {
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
    : isSlip
      ? `Write "${nearest}".`
      : `Remove it, or use an event that exists, such as "${nearest}".`;
  const message = `There is no event "${event}" on ${versionText(subject)}, so its hooks never fire.`;
  const unknown = withEffectOnFile(
    subject,
    finding("unknown-event", "error", at, message, fix),
    "unknown-event-voids-file",
  );
  return ifObserved(subject, unknown, "events", lacks(event));
}

/** What keeps the CLI from reading a file, or an entry in it, as its writer meant. */
export function structureFindings(
  subject: CheckedCli,
  settings: SettingsFile,
  { entries, faults }: ReturnType<typeof hooksIn>,
): Finding[] {
  const { root } = settings;
  const hooks = nodeAt(root, ["hooks"]);
  const events = eventsEverSeen(subject);
  const shadowed = [
    ...shadowedProperties(root).filter(([key]) => key === "hooks" || key === "permissions"),
    ...shadowedProperties(hooks),
    ...shadowedProperties(nodeAt(root, ["permissions"])),
  ];
  return [
    ...settings.faults.flatMap((fault) => syntaxFindings(subject, fault)),
    ...faults.map((fault) => shapeFinding(subject, fault)),
    ...effectiveProperties(hooks).flatMap(([event, node]) =>
      eventFindings(subject, event, locateNode(settings, node)),
    ),
    ...effectiveProperties(root)
      .filter(([key]) => events.has(key))
      .map(([event, node]) => {
        const message = `"${event}" is outside "hooks", so its hooks never fire.`;
        return withEffectOnFile(
          subject,
          finding(
            "event-outside-hooks",
            "error",
            locateNode(settings, node),
            message,
            'Move it into "hooks".',
          ),
          "loose-event-voids-file",
        );
      }),
    ...shadowed.map(([key, node]) =>
      finding(
        "duplicate-key",
        "error",
        locateNode(settings, node),
        `A later "${key}" in the same object replaces this one.`,
        "Merge the two.",
      ),
    ),
    ...repeatsIn(entries).map((entry) =>
      finding(
        "duplicate-hook",
        "warning",
        entry,
        `This ${entry.event} hook repeats an earlier one with the same matcher.`,
        "Remove one of them.",
      ),
    ),
  ];
}
