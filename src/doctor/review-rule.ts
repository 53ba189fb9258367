import type { Catalogue } from "../model/catalogue-schema.ts";
import { SYSTEM_NAMES, type System, toSystem } from "../model/systems.ts";
import { CONSENT_COSTS, type ConsentCost, compareBarriers } from "../model/vocabulary.ts";
import type { LoadedPolicy } from "../policy/load.ts";
import { effectiveRecipe } from "../resolver/fallback.ts";
import type { Choice, Need, Resolution } from "../resolver/resolution.ts";
import { resolve } from "../resolver/resolve.ts";
import type { CheckedCli } from "./diagnosis.ts";
import { type Finding, finding, type Location } from "./finding.ts";
import { type Install, type LockedTarget, reinstallAdvice } from "./installs.ts";
import { versionText } from "./observed.ts";

export interface RuleReview {
  catalogue: Catalogue;
  cli: CheckedCli;
  install: Install;
  /** The policy, if the install was made from its current contents. */
  loaded?: LoadedPolicy;
  /** Marks what `verify` has seen to hold on this machine. */
  withPasses(resolution: Resolution): Resolution;
}

type ChoiceResolver = (need: Need, allow?: ConsentCost[], os?: System) => Choice | undefined;

/** Resolves each distinct need once, since the rules of a large policy have few distinct needs. */
export function cachedResolver({
  catalogue,
  cli,
  install,
  withPasses,
}: RuleReview): ChoiceResolver {
  const target = { platform: cli.platform.id, version: cli.label, scope: install.lock.scope };
  const answers = new Map<string, Choice | undefined>();
  return ({ rule: _rule, ...need }, allow = [...CONSENT_COSTS], os = toSystem(cli.machine.os)) => {
    const key = JSON.stringify([need, allow, os]);
    if (!answers.has(key))
      answers.set(key, withPasses(resolve(catalogue, { ...target, allow, os }, [need])).choices[0]);
    return answers.get(key);
  };
}

/** Compares one installed choice with what its recipe gives on the checked version. */
export function reviewRule(
  review: RuleReview & { resolveChoice: ChoiceResolver },
  target: LockedTarget,
  installed: LockedTarget["choices"][number],
  need: Need,
  at: Location,
): Finding[] {
  const { catalogue, cli, install, resolveChoice } = review;
  const recipe = installed.recipe && effectiveRecipe(catalogue, installed.recipe, cli.versions);
  const { scope } = install.lock;
  const name = installed.rule ? `Rule ${installed.rule}` : "Keeping the policy in view";
  const rule = scope === "project" ? name : `${name} (${scope} scope)`;
  const on = `on ${cli.platform.name} ${versionText(cli)}`;
  const reinstallFix = reinstallAdvice(scope);
  if (!recipe) {
    return [
      finding(
        "rule-unmet",
        "error",
        at,
        `${rule} has nothing installed for it.`,
        'Run "abp-recipes resolve" to see why.',
      ),
    ];
  }
  const verifyFix = 'Run "abp-recipes verify".';
  if (!catalogue.recipes.some(({ id }) => id === recipe)) {
    return [
      finding(
        "rule-untested",
        "warning",
        at,
        `${rule} rests on ${recipe}, which is not in this catalogue.`,
        verifyFix,
      ),
    ];
  }
  const current = resolveChoice({ ...need, recipe });
  if (!current?.recipe) {
    const reason = current?.rejected.find((each) => each.recipe === recipe)?.reason;
    const message = `${rule} rests on ${recipe}, which does not serve ${on}${reason ? `: ${reason}` : ""}`;
    return [finding("rule-weaker", "error", at, message.replace(/\.?$/, "."), reinstallFix)];
  }

  const found: Finding[] = [];
  // What only this system lacks is no change since the install, and installing again would not mend it.
  const onLinux = resolveChoice({ ...need, recipe }, undefined, "linux") ?? current;
  const ownGaps = current.gaps.filter((gap) => !onLinux.gaps.includes(gap));
  if (ownGaps.length > 0) {
    const system = SYSTEM_NAMES[toSystem(cli.machine.os)];
    const message = `${rule} is weaker on ${system} than on Linux: ${current.limit ?? `it has the gaps ${ownGaps.join(", ")}`}.`;
    found.push(
      finding(
        "rule-weaker",
        "note",
        at,
        message,
        'Run "abp-recipes resolve" to see what gets through.',
      ),
    );
  }
  const newGaps = onLinux.gaps.filter((gap) => !installed.gaps.includes(gap));
  const losses = [
    ...(newGaps.length > 0 ? [`it gains the gaps ${newGaps.join(", ")}`] : []),
    ...(compareBarriers(onLinux.barrier, installed.barrier) < 0
      ? [`its barrier falls to ${onLinux.barrier}`]
      : []),
  ];
  if (losses.length > 0) {
    found.push(
      finding(
        "rule-weaker",
        "warning",
        at,
        `${rule} is weaker ${on} than when it was installed: ${losses.join(", and ")}.`,
        reinstallFix,
      ),
    );
  }
  if (current.evidence === "untested" && !current.verifiedHere) {
    found.push(
      finding(
        "rule-untested",
        "warning",
        at,
        `${rule} rests on ${recipe}, which is untested ${on}.`,
        verifyFix,
      ),
    );
  }
  // An install for a range must work on its oldest release, so no better recipe is suggested.
  const isForOneVersion = /^[\d.]+$/.test(target.version);
  const best = resolveChoice(
    need,
    CONSENT_COSTS.filter((cost) => current.costs.includes(cost)),
  );
  if (isForOneVersion && best?.recipe && best.recipe !== recipe) {
    const closed = current.gaps.filter((gap) => best.holds.includes(gap));
    const message = `${rule} would be better kept by ${best.recipe} ${on}: it closes ${closed.join(", ")}.`;
    if (closed.length > 0)
      found.push(finding("rule-improvable", "note", at, message, reinstallFix));
  }
  return found;
}
