import type { Rule } from "../../model/policy.ts";

/** A rule to write to a new policy. */
export type NewRule = Pick<Rule, "text" | "kind" | "params" | "mode">;

/** The text of a policy that holds `rules`. */
export function policyText(rules: NewRule[]): string {
  const items = rules.flatMap(({ text, kind, params, mode }, index) => {
    const number = `${index + 1}. `;
    const keys = [
      ...(kind === "keep-in-view" ? [] : [`kind: ${kind}`]),
      ...Object.entries(params).flatMap(([key, values]) =>
        values.map((value) => `${key}: \`${value}\``),
      ),
      ...(mode === "observe" ? ["mode: observe"] : []),
    ];
    return [number + text, ...keys.map((key) => `${" ".repeat(number.length)}- ${key}`)];
  });
  // A formatter that rewrote the author's markup would change the policy's hash.
  const guard = rules.some(({ text }) => mayBeReformatted(text))
    ? ["<!-- prettier-ignore -->"]
    : [];
  const head = ["---", "version: 0.1", "---", "", "# Rules for this repository", ""];
  return [...head, ...guard, ...items, ""].join("\n");
}

/** Whether text has markup or spacing beyond plain code spans and bold words. */
function mayBeReformatted(text: string): boolean {
  const plain = text
    .replace(/`[^`]+`/g, "code")
    .replace(/(?<![^ ])\*\*\w(?:[^*]*[^\s*])?\*\*(?![^ ])/g, "bold");
  return /[*_`\\[<&~#$]|\s\s|[^\S ]|^[-+>\d]/.test(plain);
}
