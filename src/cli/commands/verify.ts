import type { Command } from "commander";
import { currentLocations } from "../../install/locations.ts";
import type { Purpose } from "../../kinds/rule-purpose.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import { EXIT } from "../../system/exit-code.ts";
import { print, printJson, warn, wrap } from "../../system/output.ts";
import { findInstalled } from "../../verify/installed.ts";
import { rememberPasses } from "../../verify/passes.ts";
import { type RuleResult, type Verification, verify } from "../../verify/verify.ts";
import { activeCatalogue } from "../active-catalogue.ts";
import { findClisToVerify } from "../clis-to-verify.ts";
import { printable } from "../doctor-text.ts";
import { type SharedFlags, withFlags } from "../flags.ts";
import { INTERRUPTED, interruptSignal } from "../interrupt.ts";
import { shortName } from "../resolution-text.ts";
import { ruleCountsText } from "../rule-counts-text.ts";

const INDENT = " ".repeat(14);

/** Only an enforced rule is said to hold. */
const PASS_WORDS: Record<Purpose, string> = {
  enforced: "held",
  observed: "counted",
  report: "asked for",
  "in-view": "in view",
};

function ruleText({
  rule,
  text,
  kind,
  purpose,
  recipe,
  outcome,
  reason,
  gaps,
}: RuleResult): string[] {
  const label = outcome === "held" ? PASS_WORDS[purpose] : outcome;
  return [
    ...wrap(`rule ${rule}: ${text}`, label.padEnd(INDENT.length)),
    ...wrap(`${kind}, by ${recipe ? shortName(recipe) : "no recipe"}`, INDENT),
    ...(reason ? wrap(printable(reason), `${INDENT}why:  `) : []),
    ...(gaps.length > 0 ? wrap(gaps.join(", "), `${INDENT}gaps: `) : []),
  ];
}

function verificationText(verification: Verification): string[] {
  const { platform, version, scope, launchFolder, isolation, rules, counts, causes } = verification;
  const where = launchFolder === "." ? "" : `, started in ${launchFolder}`;
  return [
    `${PLATFORMS[platform].name} ${version}, ${scope} scope${where}`,
    "",
    ...rules.flatMap(ruleText),
    "",
    ...wrap(ruleCountsText(counts)),
    ...wrap(`Isolation: ${isolation}.`),
    ...causes.flatMap((cause) => wrap(printable(cause), "Cause: ")),
    ...(counts.failed > 0 && causes.length === 0
      ? ['"abp-recipes doctor" may find the cause.']
      : []),
    ...(counts.failed + counts.inconclusive === 0
      ? wrap(
          "Next: work as usual. `abp-recipes log` shows what the rules do, and `abp-recipes explain GAP` what a gap means.",
        )
      : []),
  ];
}

async function run(flags: SharedFlags): Promise<void> {
  const installed = findInstalled(flags.scope, currentLocations());
  const { catalogue } = await activeCatalogue();
  if (installed.lock.policyHash !== installed.loaded.policy.hash) {
    warn('The policy has changed since the install. Run "abp-recipes install".');
  }

  const signal = interruptSignal();
  const targets: Verification[] = [];
  try {
    // Fetched here, so that Ctrl-C during a download leaves no part of it behind.
    const clis = await findClisToVerify(flags, installed, catalogue);
    for (const { cli, command } of clis) {
      warn(`Trying each rule on ${cli.platform.name} ${cli.label}, against a scripted model…`);
      const verification = await verify({ installed, cli, command, catalogue, signal });
      if (verification.lastOutput)
        warn("The run broke off. The CLI last printed:", verification.lastOutput);
      rememberPasses(verification, verification.rules);
      targets.push(verification);
      if (!flags.json) print(...verificationText(verification));
    }
  } catch (error) {
    if (!signal.aborted) throw error;
    process.exitCode = INTERRUPTED;
    return;
  }

  if (flags.json) printJson({ targets });
  const allHeld = targets.every(({ rules }) => rules.every(({ outcome }) => outcome === "held"));
  if (!allHeld) process.exitCode = EXIT.finding;
}

export function define(command: Command): void {
  withFlags(command, "versions", "scope", "json").action(run);
}
