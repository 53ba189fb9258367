import picomatch from "picomatch";
import type { Pack } from "../../model/catalogue-schema.ts";
import type { Repository } from "../../policy/init/repository.ts";
import type { NewRule } from "../../policy/init/write-policy.ts";
import { InputError } from "../../system/errors.ts";
import { print, wrap } from "../../system/output.ts";
import { askChoice } from "../terminal.ts";
import { ruleText } from "./text.ts";

export const agrees = async (question: string): Promise<boolean> =>
  (await askChoice(`${question} [Y/n] `, ["yes", "no"])) === "yes";

/** Lets a person enforce, observe or skip each rule that has a kind. */
export async function offerRules(rules: NewRule[]): Promise<NewRule[]> {
  const chosen: NewRule[] = [];
  for (const rule of rules) {
    if (rule.kind === "keep-in-view") {
      chosen.push(rule);
      continue;
    }
    print("", ...ruleText(rule, ""));
    const choices = [rule.mode, "enforce", "observe", "skip"] as const;
    const mode = await askChoice(`Enforce, observe or skip? [${rule.mode}] `, choices);
    if (!mode) throw new InputError("The input ended, so nothing was written.");
    if (mode !== "skip") chosen.push({ ...rule, mode });
  }
  return chosen;
}

export function suitablePacks(packs: Pack[], { files }: Repository): Pack[] {
  return packs.filter(({ suits }) => {
    const matches = suits && picomatch(suits, { dot: true });
    return !matches || files.some((file) => matches(file));
  });
}

export async function offerPacks(packs: Pack[]): Promise<Pack[]> {
  const chosen: Pack[] = [];
  for (const pack of packs) {
    print("", ...wrap(pack.summary, `${pack.id}: `));
    if (await agrees("Add this pack?")) chosen.push(pack);
  }
  return chosen;
}
