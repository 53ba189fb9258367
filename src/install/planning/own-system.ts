import type { Catalogue } from "../../model/catalogue-schema.ts";
import { SYSTEM_NAMES, type System } from "../../model/systems.ts";
import { compareBarriers } from "../../model/vocabulary.ts";
import type { Choice, Need, Resolution, Target } from "../../resolver/resolution.ts";
import { resolve } from "../../resolver/resolve.ts";

export interface OnOwnSystem {
  resolution: Resolution;
  /** A sentence for each rule that is installed, and gets less on this system than it asks for. */
  unmet: string[];
}

/** What the recipes that were chosen on Linux give on the system that they are installed on. */
export function assessOnOwnSystem(
  catalogue: Catalogue,
  target: Target,
  needs: Need[],
  chosen: Resolution,
  os: System,
): OnOwnSystem {
  if (os === "linux") return { resolution: chosen, unmet: [] };
  const anyBarrier = needs.map((need) => ({ ...need, barrier: undefined }));
  const own = resolve(catalogue, { ...target, os }, anyBarrier);
  const unmet: string[] = [];
  const choices = chosen.choices.map((choice, index): Choice => {
    const here = own.choices[index];
    if (!choice.recipe || !here) return choice;
    const rule = choice.rule ? `rule ${choice.rule}` : "keeping the policy in view";
    if (here.recipe !== choice.recipe) {
      const reason = here.rejected.find(({ recipe }) => recipe === choice.recipe)?.reason;
      if (!here.recipe) unmet.push(`Unmet: ${rule} rests on ${choice.recipe}, and ${reason}.`);
      return { ...choice, barrier: here.recipe ? "setting" : "none", evidence: "untested" };
    }
    const asked = needs[index]?.barrier;
    if (asked && compareBarriers(here.barrier, asked) < 0) {
      unmet.push(
        `Unmet: ${rule} asks for a ${asked}, and on ${SYSTEM_NAMES[os]} only a ${here.barrier} has been shown.`,
      );
    }
    return here;
  });
  return { resolution: { ...own, choices }, unmet };
}
