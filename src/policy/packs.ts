import type { Pack } from "../model/catalogue-schema.ts";
import type { Rule } from "../model/policy.ts";
import { parsePolicy } from "./parse.ts";

export function parsePack({ id, text }: Pack): Rule[] {
  return parsePolicy(text, { file: `the pack ${id}`, hash: "" }).rules;
}

/**
 * The rules of a pack whose ids a policy lacks, and their text under the pack's heading. A rule that
 * is there already stays as its owner has edited it.
 */
export function missingPartOfPack(pack: Pack, present: Rule[]): { rules: Rule[]; text: string } {
  const all = parsePack(pack);
  const lines = pack.text.trimEnd().split("\n");
  const ids = new Set(present.map(({ id }) => id));
  const rules = all.filter(({ id }) => !ids.has(id));
  const heading = lines.slice(0, (all[0]?.line ?? 1) - 1);
  const items = rules.flatMap((rule) => {
    const next = all[all.indexOf(rule) + 1];
    return lines.slice(rule.line - 1, next && next.line - 1);
  });
  return { rules, text: rules.length > 0 ? [...heading, ...items, ""].join("\n") : "" };
}
