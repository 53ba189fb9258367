import type { BehaviourValue } from "../model/catalogue-schema.ts";
import { behaviourValues } from "../resolver/behaviour.ts";
import type { BehaviourFor, Code } from "./codes.ts";
import type { CheckedCli } from "./diagnosis.ts";
import { type Finding, finding } from "./finding.ts";

/** `perhaps`: the measured releases on either side of the version disagree. */
export type Observed = "yes" | "perhaps" | "no";

type ValueTest = (value: BehaviourValue) => boolean;

const isTrue: ValueTest = (value) => value === true;

/** A test for a behaviour whose value is a list of names. */
export const lacks =
  (name: string): ValueTest =>
  (value) =>
    Array.isArray(value) && !value.includes(name);

/**
 * Whether the lab observed the behaviour on the checked version, or on any release in its range.
 */
export function wasObserved(
  { evidence, versions }: CheckedCli,
  behaviour: BehaviourFor,
  test = isTrue,
): Observed {
  const answers = versions.map((version) =>
    behaviourValues(evidence, behaviour, version).map(test),
  );
  if (answers.some((each) => each.length > 0 && each.every(Boolean))) return "yes";
  return answers.flat().includes(true) ? "perhaps" : "no";
}

/** The version for use after "on" in a message. */
export function versionText({ label, versions }: CheckedCli): string {
  return versions.length > 1 ? `a release in ${label}` : label;
}

/**
 * The finding, if the lab observed the behaviour. If that is uncertain, an error becomes a warning.
 */
export function ifObserved<C extends Code>(
  cli: CheckedCli,
  found: Finding<C>,
  behaviour: BehaviourFor<NoInfer<C>>,
  test?: ValueTest,
): Finding[] {
  const verdict = wasObserved(cli, behaviour, test);
  if (verdict !== "perhaps") return verdict === "yes" ? [found] : [];
  const severity = found.severity === "error" ? "warning" : found.severity;
  const doubt = "That is the worse case: the nearest measured releases disagree.";
  return [{ ...found, severity, message: `${found.message} ${doubt}` }];
}

/** Adds to the message whether the fault disables the rest of the file on this version. */
export function withEffectOnFile<C extends Code>(
  cli: CheckedCli,
  found: Finding<C>,
  behaviour: BehaviourFor<NoInfer<C>>,
): Finding<C> {
  const verdict = wasObserved(cli, behaviour);
  if (verdict === "no") return found;
  const effect = `On ${versionText(cli)} it ${verdict === "yes" ? "turns" : "may turn"} off every hook in this file.`;
  return { ...found, message: `${found.message} ${effect}` };
}

/** Warns when measurements are missing, so that an empty report is not mistaken for a clean one. */
export function evidenceFindings(cli: CheckedCli, needed: BehaviourFor[]): Finding[] {
  const { evidence, platform, machine } = cli;
  const measured = evidence.behaviours.filter(({ runs }) => runs.length > 0).map(({ id }) => id);
  const absent = new Set(needed.filter((id) => !measured.includes(id)));
  if (absent.size === 0) return [];
  const message = `The catalogue lacks ${absent.size} of the measurements on ${platform.name} that doctor judges by, so some mistakes go unreported.`;
  const at = { file: machine.project, line: 1 };
  return [
    finding("no-evidence", "warning", at, message, "Upgrade abp-recipes, or update the feed."),
  ];
}
