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
  return ["---", "version: 0.1", "---", "# Rules for this repository", "", ...items, ""].join("\n");
}
