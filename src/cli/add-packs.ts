import type { Pack } from "../model/catalogue-schema.ts";
import type { Rule } from "../model/policy.ts";
import { appendToPolicy, loadPolicyIfExists } from "../policy/append.ts";
import { missingPartOfPack } from "../policy/packs.ts";
import { wrap } from "../system/output.ts";
import { pluralize } from "../system/pluralize.ts";

export interface AddedPack {
  pack: string;
  rules: Rule[];
  text: string;
}

/** Appends the rules of these packs that the policy lacks, in one write. */
export function addPacks(file: string, packs: Pack[], how: { dryRun?: true } = {}): AddedPack[] {
  const present = loadPolicyIfExists(file)?.policy.rules ?? [];
  const added = packs.map((pack) => ({ pack: pack.id, ...missingPartOfPack(pack, present) }));
  const texts = added.map(({ text }) => text).filter(Boolean);
  if (texts.length > 0 && !how.dryRun) appendToPolicy(file, texts.join("\n"));
  return added;
}

export function addedPacksText(added: AddedPack[], file: string): string[] {
  return added.flatMap(({ pack, rules }) => {
    if (rules.length === 0) return wrap(`${file} has the rules of ${pack} already.`);
    return [
      ...wrap(`Added ${pluralize(rules.length, "rule")} of ${pack} to ${file}:`),
      ...rules.flatMap(({ text }) => wrap(text.replace(/ Why: .*/, ""), "  - ")),
    ];
  });
}
