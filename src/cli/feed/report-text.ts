import type { RuleChange } from "../../feed/client/changes.ts";
import type { Basis } from "../../feed/client/merge.ts";
import type { CatalogueDiff } from "../../feed/client/news.ts";
import type { StoredFeed } from "../../feed/client/stored-feed.ts";
import type { Subscription } from "../../feed/client/subscription.ts";
import { wrap } from "../../system/output.ts";
import type { ProjectChanges } from "./project-changes.ts";

const BASIS_TEXT: Record<Basis, string> = {
  feed: "the feed",
  "not-taken": "the built-in catalogue, since you do not take this platform",
  "not-in-feed": "the built-in catalogue, since the feed lacks this platform",
  "older-feed": "the built-in catalogue, since it is newer than the feed",
  "newer-runtime": "the built-in catalogue, since the feed needs a newer abp-recipes",
};

function row(label: string, text: string): string[] {
  return text ? wrap(text, `  ${label}`.padEnd(15)) : [];
}

export function newsText({
  releases,
  added,
  changed,
  withdrawn,
  advisories,
}: CatalogueDiff): string[] {
  const releasesText = (all: string[]): string =>
    all.length > 3 ? `${all.length} releases, up to ${all.at(-1)}` : all.join(", ");
  return [
    ...releases.flatMap(({ platform, measured }) =>
      row("evidence", `${platform}: ${releasesText(measured)}`),
    ),
    ...row("new", added.join(", ")),
    ...row("changed", changed.join(", ")),
    ...withdrawn.flatMap(({ recipe, reason }) => row("withdrawn", `${recipe}: ${reason}`)),
    ...advisories.flatMap(({ recipe, versions, message, use }) =>
      row("advisory", `${recipe} on ${versions}: ${message}${use ? ` Use ${use}.` : ""}`),
    ),
  ];
}

function choiceText({ recipe, barrier, evidence, gaps }: RuleChange["to"]): string {
  if (!recipe) return "no recipe works";
  return `${recipe} (${barrier}, ${evidence}${gaps.length > 0 ? `; gaps: ${gaps.join(", ")}` : ""})`;
}

export function changesText(project: ProjectChanges): string[] {
  if (!project.changes) return wrap(`No rules were compared. ${project.why}`);
  if (project.changes.length === 0) return ["No rule of this project gets another answer."];

  // Rules with the same change, such as all the prose rules of a policy, are listed together.
  const rulesByChange = new Map<string, { change: RuleChange; rules: string[] }>();
  for (const { rule, ...change } of project.changes) {
    const key = JSON.stringify(change);
    rulesByChange.set(key, {
      change,
      rules: [...(rulesByChange.get(key)?.rules ?? []), ...(rule ? [rule] : [])],
    });
  }
  return [
    ...[...rulesByChange.values()].flatMap(({ change, rules }) => {
      const which =
        rules.length > 0 ? `Rule${rules.length > 1 ? "s" : ""} ${rules.join(", ")}` : "The policy";
      return [
        ...wrap(`${which} (${change.kind}) on ${change.platform} ${change.version}`),
        ...row("was", choiceText(change.from)),
        ...row(
          "would be",
          choiceText(change.to) + (change.configChanged ? ", with a new config" : ""),
        ),
        ...row("weaker", change.weaker ? "Read the diff before you accept it." : ""),
      ];
    }),
    "",
    "Nothing was installed. `abp-recipes install` shows the diff and applies it.",
  ];
}

export function statusText(subscription: Subscription, stored: StoredFeed | undefined): string[] {
  const { url, publicKey, sequence, expiresAt, lastCheck } = subscription;
  const outcome = lastCheck.refused ? `refused (${lastCheck.refused})` : "fine";
  return [
    `Feed ${url}`,
    ...row("public key", publicKey),
    ...row("copy", `sequence ${sequence}, good until ${expiresAt.slice(0, 10)}`),
    ...row(
      "last check",
      `${lastCheck.at.slice(0, 10)}, ${outcome}. ${lastCheck.message ?? ""}`.trim(),
    ),
    ...Object.entries(stored?.bases ?? {}).flatMap(([id, basis]) =>
      row(id, `answered by ${BASIS_TEXT[basis]}`),
    ),
    ...(stored?.skipped ?? []).flatMap(({ what, id, reason }) =>
      row("skipped", `${what} ${id}: ${reason}`),
    ),
  ];
}
