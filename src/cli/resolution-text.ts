import { KINDS } from "../kinds/kinds.ts";
import { countServedRules, rulePurpose } from "../kinds/rule-purpose.ts";
import type { Policy, Rule } from "../model/policy.ts";
import { SYSTEM_NAMES } from "../model/systems.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import type { Choice, Resolution } from "../resolver/resolution.ts";
import { table, wrap } from "../system/output.ts";
import { gapsText } from "./gaps-text.ts";
import { ruleCountsText } from "./rule-counts-text.ts";

/** A recipe's name without its platform, which the heading gives. */
export function shortName(recipe: string): string {
  return recipe.replace(/^.*\//, "");
}

function detail(label: string, text: string): string[] {
  return text ? wrap(text, `    ${`${label}:`.padEnd(9)}`) : [];
}

function upgradeText({ upgrade, fallback }: Choice): string {
  // The gaps of a range's older releases have a list of their own.
  if (!upgrade || fallback) return "";
  const gain = upgrade.closes.length > 0 ? `, which closes ${upgrade.closes.join(", ")}` : "";
  return `${upgrade.version} gives ${shortName(upgrade.recipe)}${gain}`;
}

function unmeasuredText(choices: Choice[], isRange: boolean): string[] {
  const count = new Set(choices.flatMap(({ recipe, unmeasured }) => (recipe ? unmeasured : [])))
    .size;
  const where = isRange ? "on every one of these releases" : "on this release";
  return count > 0
    ? [
        "",
        ...wrap(
          `Our lab has not settled ${count} of its checks ${where}, so there may be further gaps. --json names them.`,
        ),
      ]
    : [];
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

function labelText({ evidence, heldOn }: Choice): string {
  return evidence !== "tested" && heldOn?.includes("wine")
    ? `${evidence}, held under wine`
    : evidence;
}

function details(choice: Choice): string[] {
  return [
    ...(choice.recipe ? [] : whyUnmet(choice)),
    ...detail("note", choice.verifiedHere ? `verified here on ${choice.verifiedHere}` : ""),
    ...detail("limit", choice.limit ?? ""),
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

function kindsTable(choices: Choice[]): string[] {
  const [header = "", ...lines] = table([
    ["KIND", "RECIPE", "BARRIER", "EVIDENCE"],
    ...choices.map((choice) => {
      const { kind, recipe, barrier } = choice;
      return recipe
        ? [kind, shortName(recipe), barrier, labelText(choice)]
        : [kind, "none works", barrier];
    }),
  ]);
  return [
    "",
    header,
    ...choices.flatMap((choice, index) => [lines[index] ?? "", ...details(choice)]),
  ];
}

const SECTIONS = {
  enforced: "Enforced:",
  observed: "Only observed (a breach runs, and `abp-recipes log` shows it):",
  report: "Reports:",
  "in-view": "Only kept in view (the agent is reminded, and nothing stops it):",
  unmet: "Unmet (nothing can be installed for these):",
};

function ruleText({ id, text, mode }: Rule, choice: Choice): string[] {
  const { kind, recipe, barrier } = choice;
  const traits = [
    kind,
    ...(mode === "ask" ? ["asks you"] : []),
    ...(barrier === "boundary" ? ["a boundary"] : []),
    labelText(choice),
  ];
  const promise = mode === "enforce" ? `${KINDS[kind].promise} ` : "";
  const how = `${promise}(${traits.join(", ")}; recipe ${shortName(recipe ?? "")})`;
  const label = id.length > 4 ? "  " : `  ${id}: `;
  const words = `${id.length > 4 ? `${id}: ` : ""}${text.replace(/ Why: .*/, "")}`;
  const isPlain = kind === "keep-in-view" && recipe;
  return [
    ...wrap(words, label),
    ...(recipe && !isPlain ? wrap(how, "    ") : []),
    ...(isPlain ? [] : details(choice)),
  ];
}

/** Each rule in its author's words, by what becomes of it. */
function rulesText({ rules }: Policy, choices: Choice[]): string[] {
  const byRule = new Map(choices.map((choice) => [choice.rule, choice]));
  const sections = Object.entries(SECTIONS).flatMap(([section, title]) => {
    const lines = rules.flatMap((rule) => {
      const choice = byRule.get(rule.id);
      return choice && (choice.recipe ? rulePurpose(rule) : "unmet") === section
        ? ruleText(rule, choice)
        : [];
    });
    return lines.length > 0 ? ["", title, ...lines] : [];
  });
  const inView = choices.find(({ kind }) => kind === "keep-in-view");
  const whole = inView?.recipe
    ? wrap(
        `The whole policy is kept in the agent's view (${labelText(inView)}; recipe ${shortName(inView.recipe)}).`,
      )
    : wrap("The policy cannot be kept in the agent's view.");
  return [...sections, "", ...whole, ...(inView ? details(inView) : [])];
}

/** A resolution within 80 columns: rule by rule with a policy, and else as a table of kinds. */
export function resolutionText(
  { platform, version, scope, os, choices }: Resolution,
  policy?: Policy,
): string[] {
  const releases = /^>=[\d.]+$/.test(version) ? `${version.slice(2)} and later` : version;
  const system = os === "linux" ? "" : ` on ${SYSTEM_NAMES[os]}`;
  const observed = new Set<string | undefined>(
    policy?.rules.filter(({ mode }) => mode === "observe").map(({ id }) => id),
  );
  const counts = policy ? wrap(ruleCountsText(countServedRules(policy.rules, choices))) : [];
  return [
    ...wrap(`${PLATFORMS[platform].name} ${releases}${system}, ${scope} scope`),
    ...counts,
    ...(policy
      ? [...rulesText(policy, choices), ...outsideEnforcersText(policy)]
      : kindsTable(groupIdenticalRows(choices))),
    ...gapsText(choices.filter(({ rule }) => !observed.has(rule))),
    ...unmeasuredText(choices, !/^[\d.]+$/.test(version)),
  ];
}

/** Rules with the same answer share a row. */
function groupIdenticalRows(choices: Choice[]): Choice[] {
  const key = (choice: Choice): string =>
    JSON.stringify([choice.kind, choice.recipe, choice.barrier, details(choice)]);
  return [...new Map(choices.map((choice) => [key(choice), choice])).values()];
}
