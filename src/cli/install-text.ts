import { relative } from "node:path";
import semver from "semver";
import type { Finding } from "../doctor/finding.ts";
import { awaitsTrust, diagnoseThisMachine, thisMachine } from "../doctor/this-machine.ts";
import { valueFindings } from "../doctor/value-findings.ts";
import { ignoredByGit } from "../install/ignored.ts";
import { findWeakenings } from "../install/reinstall.ts";
import type { Catalogue } from "../model/catalogue-schema.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import { unreadTableWarnings } from "../policy/unread-table-text.ts";
import type { Choice, Resolution } from "../resolver/resolution.ts";
import { shownPath } from "./doctor-text.ts";
import type { PreparedInstall } from "./prepare-install.ts";
import { shortName } from "./resolution-text.ts";

function ruleListText(choices: Pick<Choice, "rule">[]): string {
  const ids = choices.flatMap(({ rule }) => rule ?? []);
  const rules = ids.length ? [`${ids.length > 1 ? "rules" : "rule"} ${ids.join(", ")}`] : [];
  return [...rules, ...(ids.length < choices.length ? ["keeping the policy in view"] : [])].join(
    " and ",
  );
}

/** One sentence for each platform on which some rule has no recipe. */
export function unmetText(resolutions: Resolution[]): string[] {
  return resolutions.flatMap(({ platform, version, choices }) => {
    const unmet = choices.filter(({ recipe }) => !recipe);
    const where = `${PLATFORMS[platform].name} ${version}`;
    return unmet.length
      ? [`Unmet on ${where}: nothing is installed for ${ruleListText(unmet)}.`]
      : [];
  });
}

/** Why an install names other releases than the one on this machine. */
export function sharedRangeText({ resolutions, detected }: PreparedInstall): string[] {
  return detected.flatMap(({ platform, version: own }) => {
    const range = resolutions.find((each) => each.platform === platform)?.version ?? own;
    const isInside = range !== own && semver.satisfies(own, range);
    return isInside
      ? `Your ${PLATFORMS[platform].name} is ${own}. The install is shared, so it serves ${range}.`
      : [];
  });
}

/** Warnings to show before asking for consent, in addition to each rule's gaps. */
export function installWarnings({
  resolutions,
  lock,
  detected,
  plan,
  loaded,
}: PreparedInstall): string[] {
  const weaker = findWeakenings(resolutions, lock).map(
    ({ platform, rule, former }) =>
      `Rule ${rule} gets weaker on ${PLATFORMS[platform].name}: the install has ${shortName(former)} now. Whoever made it may have another CLI version, a newer abp-recipes or a feed.`,
  );
  const others = resolutions.flatMap(({ platform, version, choices }) => {
    const { name, flag } = PLATFORMS[platform];
    const own = detected.find((target) => target.platform === platform)?.version;
    const untested = choices.filter(({ recipe, evidence }) => recipe && evidence === "untested");
    return [
      own &&
        own !== version &&
        !semver.satisfies(own, version) &&
        `Your ${name} is ${own}, outside the recorded range ${version}. Name another with --${flag}.`,
      untested.length > 0 &&
        `Untested on ${name} ${version}: ${ruleListText(untested)}. Run \`abp-recipes verify\`.`,
    ].filter((text) => typeof text === "string");
  });
  const ignored = ignoredByGit(plan).join(", ");
  const unshared = ignored ? [`Git ignores ${ignored}, so a clone gets a broken install.`] : [];
  const unread = unreadTableWarnings(loaded.policy, relative(".", loaded.file));
  const notes = plan.scope === "project" ? valueFindings(loaded, thisMachine()) : [];
  return [...weaker, ...others, ...unshared, ...unread, ...notes.map(findingText)];
}

/** The steps that a person must take before the install has any effect. */
export function stepsAfterInstall(resolutions: Resolution[]): string[] {
  return resolutions.flatMap(({ platform }) => PLATFORMS[platform].config.afterInstall ?? []);
}

/** The errors that doctor finds in the settings, including those in the user's own entries. */
export function settingsErrors(catalogue: Catalogue, resolutions: Resolution[]): string[] {
  return resolutions
    .flatMap((target) => diagnoseThisMachine(catalogue, target))
    .filter((found) => found.severity === "error" && !awaitsTrust(found))
    .map(findingText);
}

function findingText({ file, line, message, fix }: Finding): string {
  return `${shownPath(file, thisMachine())}:${line}: ${message} ${fix}`;
}
