import { findGap, GAPS, type Gap } from "../model/gaps.ts";
import type { Choice } from "../resolver/resolution.ts";
import { wrap } from "../system/output.ts";

const MAX_NAMED = 8;
const LIMIT_REMEDY = "This may come of the limit named above, which Linux and WSL do not have.";

interface SharedGap {
  gap: Gap;
  ids: Set<string>;
  /** The rules that have it, or the kinds where there is no policy. */
  owners: Set<string>;
}

function groupGaps(choices: Choice[], select: (choice: Choice) => string[]): SharedGap[] {
  const groups = new Map<string, SharedGap>();
  for (const choice of choices) {
    for (const id of select(choice)) {
      const gap = findGap(id, choice.kind);
      const group = groups.get(gap.effect) ?? { gap, ids: new Set(), owners: new Set() };
      group.ids.add(id);
      group.owners.add(choice.rule ?? choice.kind);
      groups.set(gap.effect, group);
    }
  }
  return [...groups.values()].sort((a, b) => GAPS.indexOf(a.gap) - GAPS.indexOf(b.gap));
}

function ownersText({ owners }: SharedGap, choices: Choice[]): string {
  const enforced = choices.filter(({ recipe, barrier }) => recipe && barrier !== "expectation");
  if (enforced.length > 1 && enforced.every(({ rule, kind }) => owners.has(rule ?? kind)))
    return "every enforced rule";
  const names = [...owners];
  const isByRule = choices.some(({ rule }) => rule === names[0]);
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "";
  return `${isByRule ? `${names.length > 1 ? "rules" : "rule"} ` : ""}${names.slice(0, MAX_NAMED).join(", ")}${more}`;
}

function gapText(group: SharedGap, choices: Choice[]): string[] {
  const { gap, ids } = group;
  if (gap.takesCheating) return wrap(`${gap.effect} ${gap.remedy}`, "  - ");
  const isFromLimit = choices.some(({ limitGaps }) => limitGaps?.some((id) => ids.has(id)));
  return [
    ...wrap(gap.effect, "  - "),
    ...wrap(`${ownersText(group, choices)} (gap "${[...ids][0]}")`, "    For: "),
    ...wrap(isFromLimit ? LIMIT_REMEDY : gap.remedy, "    Fix: "),
  ];
}

/** What still gets through, each cause once. In a range, what only older releases have comes last. */
export function gapsText(choices: Choice[]): string[] {
  const isOlderOnly = (choice: Choice, id: string): boolean =>
    choice.fallback?.gaps.includes(id) ?? false;
  const everywhere = groupGaps(choices, (choice) =>
    choice.gaps.filter((id) => !isOlderOnly(choice, id)),
  );
  const starts = [...new Set(choices.flatMap(({ fallback }) => fallback?.before ?? []))];
  const older = starts.flatMap((before) => {
    const groups = groupGaps(choices, ({ fallback }) =>
      fallback?.before === before ? fallback.gaps : [],
    );
    const lines = groups
      .filter(({ gap }) => !gap.takesCheating)
      .flatMap((group) => wrap(`${group.gap.effect} (${ownersText(group, choices)})`, "  - "));
    return lines.length > 0
      ? ["", `What can also go wrong for a teammate on a release before ${before}:`, ...lines]
      : [];
  });
  const lines = everywhere.flatMap((group) => gapText(group, choices));
  return [...(lines.length > 0 ? ["", "What can still get through:", ...lines] : []), ...older];
}
