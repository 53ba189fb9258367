import type { Catalogue } from "../model/catalogue-schema.ts";
import { KIND_IDS } from "../model/ids.ts";
import { BARRIERS, CONSENT_COSTS } from "../model/vocabulary.ts";
import type { LoadedPolicy } from "../policy/load.ts";
import { needsOf } from "../resolver/needs.ts";
import type { Choice, Need, Resolution } from "../resolver/resolution.ts";
import { resolve } from "../resolver/resolve.ts";
import { covers } from "../resolver/versions.ts";
import type { CheckedCli } from "./diagnosis.ts";
import { type Finding, finding, type Location } from "./finding.ts";
import { type Install, reinstallAdvice } from "./installs.ts";
import { versionText } from "./observed.ts";

type Locked = Install["lock"]["targets"][number];

export interface RuleReview {
  catalogue: Catalogue;
  subject: CheckedCli;
  install: Install;
  /** The policy, if the install was made from it as it is now. */
  loaded?: LoadedPolicy;
  /** Marks what `verify` has seen to hold on this machine. */
  withPasses(resolution: Resolution): Resolution;
}

const rankOf = (barrier: string): number => (BARRIERS as readonly string[]).indexOf(barrier);

function choiceFor(
  { catalogue, subject, install, withPasses }: RuleReview,
  need: Need,
  allow = [...CONSENT_COSTS],
): Choice | undefined {
  const target = {
    platform: subject.platform.id,
    version: subject.label,
    scope: install.lock.scope,
    allow,
  };
  return withPasses(resolve(catalogue, target, [need])).choices[0];
}

function reviewRule(
  review: RuleReview,
  target: Locked,
  was: Locked["choices"][number],
  need: Need,
  at: Location,
): Finding[] {
  const { catalogue, subject, install } = review;
  const { recipe } = was;
  const { scope } = install.lock;
  const name = was.rule ? `Rule ${was.rule}` : "Keeping the policy in view";
  const rule = scope === "project" ? name : `${name} (${scope} scope)`;
  const on = `on ${subject.platform.name} ${versionText(subject)}`;
  const again = reinstallAdvice(scope);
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
  const verify = 'Run "abp-recipes verify".';
  if (!catalogue.recipes.some(({ id }) => id === recipe)) {
    return [
      finding(
        "rule-untested",
        "warning",
        at,
        `${rule} rests on ${recipe}, which is not in this catalogue.`,
        verify,
      ),
    ];
  }
  const now = choiceFor(review, { ...need, recipe });
  if (!now?.recipe) {
    const reason = now?.rejected.find((each) => each.recipe === recipe)?.reason;
    const message = `${rule} rests on ${recipe}, which does not serve ${on}${reason ? `: ${reason}` : ""}`;
    return [finding("rule-weaker", "error", at, message.replace(/\.?$/, "."), again)];
  }

  const found: Finding[] = [];
  const opened = now.gaps.filter((gap) => !was.gaps.includes(gap));
  const losses = [
    ...(opened.length > 0 ? [`it gains the gaps ${opened.join(", ")}`] : []),
    ...(rankOf(now.barrier) < rankOf(was.barrier) ? [`its barrier falls to ${now.barrier}`] : []),
  ];
  if (losses.length > 0) {
    found.push(
      finding(
        "rule-weaker",
        "warning",
        at,
        `${rule} is weaker ${on} than when it was installed: ${losses.join(", and ")}.`,
        again,
      ),
    );
  }
  if (now.evidence === "untested" && !now.verifiedHere) {
    found.push(
      finding(
        "rule-untested",
        "warning",
        at,
        `${rule} rests on ${recipe}, which is untested ${on}.`,
        verify,
      ),
    );
  }
  // An install for a range is held back by its oldest release on purpose.
  const isForOneVersion = /^[\d.]+$/.test(target.version);
  const best = choiceFor(
    review,
    need,
    CONSENT_COSTS.filter((cost) => now.costs.includes(cost)),
  );
  if (isForOneVersion && best?.recipe && best.recipe !== recipe) {
    const closed = now.gaps.filter((gap) => best.holds.includes(gap));
    const message = `${rule} would be better kept by ${best.recipe} ${on}: it closes ${closed.join(", ")}.`;
    if (closed.length > 0) found.push(finding("rule-improvable", "note", at, message, again));
  }
  return found;
}

function advisoryFindings({ catalogue, subject, install }: RuleReview, target: Locked): Finding[] {
  return catalogue.advisories
    .filter(({ recipe }) => target.choices.some((choice) => choice.recipe === recipe))
    .filter(({ versions }) => subject.versions.some((version) => covers(versions, version)))
    .map(({ id, recipe, message, withdraws, use }) => {
      const fix = `${use ? `Move to ${use}. ` : ""}${reinstallAdvice(install.lock.scope)}`;
      return finding(
        "advisory",
        withdraws ? "error" : "warning",
        install.lockAt,
        `${id}, on ${recipe}: ${message}`,
        fix,
      );
    });
}

/** How the installed rules stand on the subject's version, by today's catalogue. */
export function ruleFindings(review: RuleReview): Finding[] {
  const { subject, install, loaded } = review;
  const target = install.lock.targets.find(({ platform }) => platform === subject.platform.id);
  if (!target) return [];
  const needs = loaded ? needsOf(loaded.policy) : [];
  const findings = target.choices.flatMap((was) => {
    const kind = KIND_IDS.find((id) => id === was.kind);
    if (!kind) return [];
    const need = needs.find(({ rule }) => rule === was.rule) ?? { kind };
    const line = loaded?.policy.rules.find(({ id }) => id === was.rule)?.line ?? 1;
    const isFirstInView = was === target.choices.find((each) => each.kind === "keep-in-view");
    // The policy is kept in view as a whole, so one rule speaks for all that have no kind.
    if (kind === "keep-in-view" && was.recipe && !isFirstInView) return [];
    return reviewRule(
      review,
      target,
      was,
      need,
      loaded ? { file: loaded.file, line } : install.lockAt,
    );
  });
  return [...findings, ...advisoryFindings(review, target)];
}
