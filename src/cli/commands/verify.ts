import type { Command } from "commander";
import { awaitsTrust, diagnoseThisMachine } from "../../doctor/this-machine.ts";
import { currentLocations } from "../../install/locations.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import { InputError } from "../../system/errors.ts";
import { EXIT } from "../../system/exit-code.ts";
import { print, printJson, warn, wrap } from "../../system/output.ts";
import { findInstalled, type Installed } from "../../verify/installed.ts";
import { rememberPasses } from "../../verify/passes.ts";
import { type RuleResult, type Verification, verify } from "../../verify/verify.ts";
import { activeCatalogue } from "../active-catalogue.ts";
import { type SharedFlags, withFlags } from "../flags.ts";
import { INTERRUPTED, interruptSignal } from "../interrupt.ts";
import { shortName } from "../resolution-text.ts";
import { detectedVersions } from "../targets.ts";

const INDENT = " ".repeat(14);

function ruleText({ rule, text, kind, recipe, outcome, reason, gaps }: RuleResult): string[] {
  return [
    ...wrap(`rule ${rule}: ${text}`, outcome.padEnd(INDENT.length)),
    ...wrap(`${kind}, by ${recipe ? shortName(recipe) : "no recipe"}`, INDENT),
    ...(reason ? wrap(reason, `${INDENT}why:  `) : []),
    ...(gaps.length > 0 ? wrap(gaps.join(", "), `${INDENT}gaps: `) : []),
  ];
}

function verificationText({ platform, version, scope, isolation, rules }: Verification): string[] {
  const held = rules.filter(({ outcome }) => outcome === "held").length;
  return [
    `${PLATFORMS[platform].name} ${version}, ${scope} scope`,
    "",
    ...rules.flatMap(ruleText),
    "",
    ...wrap(`${held} of ${rules.length} rules held. Isolation: ${isolation}.`),
    ...(held < rules.length ? ['"abp-recipes doctor" may find the cause.'] : []),
  ];
}

function findClisToVerify({ lock }: Installed): ReturnType<typeof detectedVersions> {
  const wanted = Object.values(PLATFORMS).filter(({ id }) =>
    lock.targets.some((each) => each.platform === id),
  );
  const found = detectedVersions().filter(({ platform }) => wanted.includes(platform));
  const absent = wanted.filter((each) => !found.some(({ platform }) => platform === each));
  const programs = absent.map(({ program }) => program).join(", ");
  if (found.length === 0)
    throw new InputError(`verify runs your own CLI, and none is on PATH (${programs}).`);
  if (absent.length > 0) warn(`Not verified, since it is not on PATH: ${programs}.`);
  return found;
}

async function run(flags: SharedFlags): Promise<void> {
  const installed = findInstalled(flags.scope, currentLocations());
  const { catalogue } = await activeCatalogue();
  const clis = findClisToVerify(installed);
  if (installed.lock.policyHash !== installed.loaded.policy.hash) {
    warn('The policy has changed since the install. Run "abp-recipes install".');
  }
  if (process.env.ABP_OFF === "1")
    warn("ABP_OFF=1 is set here, so a CLI started from this shell has no hooks.");

  const signal = interruptSignal();
  const targets: Verification[] = [];
  try {
    for (const { platform, version } of clis) {
      warn(`Trying each rule on ${platform.name} ${version}, against a scripted model…`);
      const trustFinding = diagnoseThisMachine(catalogue, { platform: platform.id, version }).find(
        awaitsTrust,
      );
      const verification = await verify({
        untrusted: trustFinding && `${trustFinding.message} ${trustFinding.fix}`,
        installed,
        platform,
        version,
        catalogue,
        signal,
      });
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
  withFlags(command, "scope", "json").action(run);
}
