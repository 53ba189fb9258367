import type { Rule } from "../../model/policy.ts";
import { NEW_POLICY } from "../new-policy.ts";

/** A rule to write to a new policy. */
export type NewRule = Pick<Rule, "text" | "kind" | "params" | "mode">;

export function proseRule(text: string): NewRule {
  return { text, kind: "keep-in-view", params: {}, mode: "enforce" };
}

/** A value as a code span, which is read exactly. A remedy that has its own code spans stays prose. */
function valueText(key: string, value: string): string {
  if (!value.includes("`")) return `\`${value}\``;
  return key === "instead" ? value : `\`\` ${value} \`\``;
}

/** The "key: value" lines of a rule. */
export function keyLines({ kind, params, mode }: NewRule): string[] {
  return [
    ...(kind === "keep-in-view" ? [] : [`kind: ${kind}`]),
    ...Object.entries(params).flatMap(([key, values]) =>
      values.map((value) => `${key}: ${valueText(key, value)}`),
    ),
    ...(mode === "enforce" ? [] : [`mode: ${mode}`]),
  ];
}

/** Rules as a Markdown list. */
export function listText(rules: NewRule[], bullet: (index: number) => string): string {
  const items = rules.flatMap((rule, index) => [
    bullet(index) + rule.text,
    ...keyLines(rule).map((line) => `${" ".repeat(bullet(index).length)}- ${line}`),
  ]);
  // A formatter that rewrote the author's markup would change the policy's hash.
  const texts = rules.flatMap(({ text, params }) => [
    text,
    ...(params.instead ?? []).filter((each) => each.includes("`")),
  ]);
  const guard = texts.some(mayBeReformatted) ? ["<!-- prettier-ignore -->"] : [];
  return [...guard, ...items, ""].join("\n");
}

/** The text of a policy that holds `rules`. */
export function policyText(rules: NewRule[]): string {
  return `${NEW_POLICY}\n${listText(rules, (index) => `${index + 1}. `)}`;
}

/** Whether text has markup or spacing beyond plain code spans and bold words. */
function mayBeReformatted(text: string): boolean {
  const plain = text
    .replace(/`[^`]+`/g, "code")
    .replace(/(?<![^ ])\*\*\w(?:[^*]*[^\s*])?\*\*(?![^ ])/g, "bold");
  return /[*_`\\[<&~#$]|\s\s|[^\S ]|^[-+>\d]/.test(plain);
}
