import { countPurposes, rulePurpose } from "../../kinds/rule-purpose.ts";
import { keyLines, type NewRule } from "../../policy/init/write-policy.ts";
import { wrap } from "../../system/output.ts";
import { pluralize } from "../../system/pluralize.ts";

const SECTIONS = {
  enforced: "To be enforced:",
  observed: 'Only counted, until you delete "mode: observe":',
  report: "For the report:",
  "in-view": "Left as prose, kept in view but not enforced:",
};

/** A rule's words with its keys below. A key's value is never wrapped, since it may be a command. */
export function ruleText(rule: NewRule, label: string): string[] {
  const keys = keyLines(rule).filter((line) => !/^(blocks|allows):/.test(line));
  return [
    ...wrap(rule.text, label),
    ...keys.map((line) => `${" ".repeat(label.length + 2)}${line}`),
  ];
}

/** The rules by what an install does with them. `first` is the position of the first in the policy. */
export function rulesText(rules: NewRule[], first: number): string[] {
  return Object.entries(SECTIONS).flatMap(([purpose, title]) => {
    const lines = rules.flatMap((rule, index) =>
      rulePurpose(rule) === purpose ? ruleText(rule, `${first + index}. `.padStart(6)) : [],
    );
    return lines.length > 0 ? [title, ...lines, ""] : [];
  });
}

export function leftOutText(texts: string[]): string[] {
  if (texts.length === 0) return [];
  return [
    "Left out, as they would be read as keys:",
    ...texts.flatMap((text) => wrap(text, "    - ")),
    "",
  ];
}

/** Such as "7 rules: 2 enforced, 5 left as prose". */
export function countsText(rules: NewRule[]): string {
  const counts = countPurposes(rules.map(rulePurpose));
  const observed = counts.observed > 0 ? `, ${counts.observed} observed` : "";
  return `${pluralize(rules.length, "rule")}: ${counts.enforced} enforced${observed}, ${counts["in-view"]} left as prose`;
}
