import { ownRemedy } from "../../kinds/gate/verdict.ts";
import type { Rule } from "../../model/policy.ts";
import { isWithin } from "../../system/paths.ts";
import type { Change } from "./compare.ts";
import { isAbsent } from "./file-version.ts";
import type { Guard } from "./guards.ts";
import { MAX_NAMED, type Undo } from "./undo.ts";

/** A name with unusual characters is quoted, so that it cannot pass for a part of the message. */
function listFiles(changes: Change[], root: string): string {
  const names = changes.slice(0, MAX_NAMED).map(({ path, from, to }) => {
    const name = isWithin(root, path) ? path.slice(root.length + 1) : path;
    const note = isAbsent(to) ? " (deleted)" : isAbsent(from) ? " (new)" : "";
    return (/[\p{Cc}`]/u.test(name) ? JSON.stringify(name) : `\`${name}\``) + note;
  });
  const more = changes.length - names.length;
  return names.join(", ") + (more > 0 ? ` and ${more} more` : "");
}

export function formatReport(
  { rule, remedy, text }: Guard,
  changes: Change[],
  undo: Undo | undefined,
  root: string,
): string {
  const patterns = rule.params.pattern?.map((pattern) => `\`${pattern}\``).join(" or ");
  const undone = new Set(undo?.paths);
  const lost = changes.filter(({ path, isOnlyInCommit }) => !undone.has(path) && !isOnlyInCommit);
  const inCommit = changes.filter(({ isOnlyInCommit }) => isOnlyInCommit);
  return [
    `This call broke rule ${rule.id} of ABP.md: ${rule.text}`,
    text?.describe(patterns ?? "", listFiles(changes, root)) ??
      `It changed ${listFiles(changes, root)}.`,
    undo &&
      `${text ? "Correct that, or undo the whole change" : "Undo that"} with exactly this command, in a call of its own:\n${undo.command}`,
    lost.length > 0 &&
      `There is no earlier copy of ${listFiles(lost, root)}, so tell the person what changed.`,
    changes.some(({ isCommitted }) => isCommitted) &&
      "The call also committed the change, so commit the correction too.",
    inCommit.length > 0 &&
      `The change to ${listFiles(inCommit, root)} is only in that commit, which \`git reflog\` shows. Correct it on its branch.`,
    `Instead: ${ownRemedy(rule) ?? remedy(rule)}`,
    rule.see && `See: ${rule.see}`,
    "If something other than your call made the change, leave it and tell the person.",
  ]
    .filter(Boolean)
    .join("\n");
}

export function formatNotice(
  rule: Rule,
  changes: Change[],
  undo: Undo | undefined,
  root: string,
): string {
  return [
    `abp-recipes: the turn ended with a change that breaks rule ${rule.id} of ABP.md: ${rule.text}`,
    `Still changed: ${listFiles(changes, root)}.`,
    ...(undo ? [`To undo it: ${undo.command}`] : []),
  ].join("\n");
}
