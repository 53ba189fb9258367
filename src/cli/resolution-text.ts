import { countServedRules } from "../kinds/rule-purpose.ts";
import type { Policy } from "../model/policy.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import type { Choice, Resolution } from "../resolver/resolution.ts";
import { table, wrap } from "../system/output.ts";
import { ruleCountsText } from "./rule-counts-text.ts";

/** A recipe's name without its platform, which the heading gives. */
export function shortName(recipe: string): string {
  return recipe.replace(/^.*\//, "");
}

function detail(label: string, text: string): string[] {
  return text ? wrap(text, `    ${`${label}:`.padEnd(9)}`) : [];
}

function upgradeText({ upgrade }: Choice): string {
  if (!upgrade) return "";
  const gain = upgrade.closes.length > 0 ? `, which closes ${upgrade.closes.join(", ")}` : "";
  return `${upgrade.version} gives ${shortName(upgrade.recipe)}${gain}`;
}

function unmeasuredText({ unmeasured, holds, gaps }: Choice): string {
  const all = unmeasured.length + holds.length + gaps.length;
  return unmeasured.length > 4
    ? `${unmeasured.length} of its ${all} checks`
    : unmeasured.join(", ");
}

function whyUnmet({ kind, rule, rejected }: Choice): string[] {
  if (rejected.length === 0) return detail("unmet", "this platform has no recipe for the kind");
  if (
    kind === "keep-in-view" &&
    rule &&
    rejected.some(({ reason }) => reason.includes("barrier"))
  ) {
    return detail("unmet", "not enforced by us: it asks for a barrier, but has no kind");
  }
  return rejected.flatMap(({ recipe, reason }) =>
    detail("unmet", `${shortName(recipe)}: ${reason}`),
  );
}

function details(choice: Choice): string[] {
  return [
    ...(choice.recipe ? [] : whyUnmet(choice)),
    ...detail("note", choice.verifiedHere ? `verified here on ${choice.verifiedHere}` : ""),
    ...detail("gaps", choice.gaps.join(", ")),
    ...detail("not run", unmeasuredText(choice)),
    ...detail("upgrade", upgradeText(choice)),
    ...choice.advisories.flatMap(({ message }) => detail("advisory", message)),
  ];
}

function outsideEnforcersText({ rules }: Policy): string[] {
  const width = rules.reduce((most, { id }) => Math.max(most, id.length), 0);
  const lines = rules.flatMap(({ id, enforcer }) => {
    if (!enforcer) return [];
    const mode = enforcer.observes ? ", only observing" : "";
    return wrap(
      `${enforcer.barrier}${mode}; enforcer: ${enforcer.name}`,
      `  ${id.padEnd(width)}  `,
    );
  });
  return lines.length > 0
    ? ["", "Barriers outside abp-recipes, as the policy states them (not checked):", ...lines]
    : [];
}

/** Rules with the same answer share a row. */
function groupIdenticalRows(choices: Choice[]): { choice: Choice; rules: string[] }[] {
  const rows = new Map<string, { choice: Choice; rules: string[] }>();
  for (const choice of choices) {
    const key = JSON.stringify([choice.kind, choice.recipe, choice.barrier, details(choice)]);
    const row = rows.get(key) ?? { choice, rules: [] };
    if (choice.rule) row.rules.push(choice.rule);
    rows.set(key, row);
  }
  return [...rows.values()];
}

/** A resolution as a table with each row's gaps under it, within 80 columns. With a policy, it counts the rules. */
export function resolutionText(
  { platform, version, scope, choices }: Resolution,
  policy?: Policy,
): string[] {
  const rows = groupIdenticalRows(choices);
  const [header = "", ...lines] = table([
    ["KIND", "RECIPE", "BARRIER", "EVIDENCE"],
    ...rows.map(({ choice: { kind, recipe, barrier, evidence } }) =>
      recipe ? [kind, shortName(recipe), barrier, evidence] : [kind, "none works", barrier],
    ),
  ]);
  return [
    ...wrap(`${PLATFORMS[platform].name} ${version}, ${scope} scope`),
    "",
    header,
    ...rows.flatMap(({ choice, rules }, index) => [
      lines[index] ?? "",
      ...detail(rules.length > 1 ? "rules" : "rule", rules.join(", ")),
      ...details(choice),
    ]),
    ...(policy ? outsideEnforcersText(policy) : []),
    ...(policy ? ["", ...wrap(ruleCountsText(countServedRules(policy.rules, choices)))] : []),
  ];
}
