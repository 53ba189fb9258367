import type { Catalogue } from "../model/catalogue-schema.ts";
import { DIAGNOSES } from "./diagnoses.ts";
import type { CheckedCli, Machine } from "./diagnosis.ts";
import { type Finding, finding, SEVERITIES } from "./finding.ts";
import { driftFindings, findInstalls } from "./installs.ts";
import { movedHomeFindings } from "./moved-home-findings.ts";
import { examinePolicy } from "./policy-findings.ts";
import type { RuleReview } from "./review-rule.ts";
import { ruleFindings } from "./rule-findings.ts";
import { valueFindings } from "./value-findings.ts";

export interface Examination {
  machine: Machine;
  catalogue: Catalogue;
  clis: CheckedCli[];
  policyFile: string;
  now: Date;
  withPasses: RuleReview["withPasses"];
}

const STALE_AFTER_DAYS = 21;
const DAY_MS = 86_400_000;

function ageFindings({ catalogue, now, machine }: Examination): Finding[] {
  const days = Math.floor((now.getTime() - Date.parse(catalogue.date)) / DAY_MS);
  if (days <= STALE_AFTER_DAYS) return [];
  const message = `The catalogue is ${days} days old, and knows nothing of the releases since.`;
  const fix = 'Upgrade abp-recipes, or run "abp-recipes feed update" if you subscribe.';
  return [finding("catalogue-old", "note", { file: machine.project, line: 1 }, message, fix)];
}

function bySeverityThenLocation(a: Finding, b: Finding): number {
  const rank = ({ severity }: Finding): number => SEVERITIES.indexOf(severity);
  return rank(a) - rank(b) || a.file.localeCompare(b.file) || a.line - b.line;
}

/** Every finding, errors first. It only reads, and starts none of the hooks that it judges. */
export function examine(examination: Examination): Finding[] {
  const { machine, catalogue, clis, withPasses } = examination;
  const { installs, findings: unreadable } = findInstalls(machine);
  const policy = examinePolicy(examination.policyFile, installs);
  // A policy that is installed for every project may well name what this one lacks.
  const isForThisProject = policy.current.every(({ lock }) => lock.scope === "project");
  const all = [
    ...unreadable,
    ...policy.findings,
    ...(policy.loaded && isForThisProject ? valueFindings(policy.loaded, machine) : []),
    ...installs.flatMap(driftFindings),
    ...clis.flatMap((cli) => [
      ...DIAGNOSES[cli.platform.id](cli),
      ...installs.flatMap((install) => movedHomeFindings(cli, install)),
      ...installs.flatMap((install) => {
        const loaded = policy.current.includes(install) ? policy.loaded : undefined;
        return ruleFindings({ catalogue, cli, install, loaded, withPasses });
      }),
    ]),
    ...ageFindings(examination),
  ];
  return [...new Map(all.map((each) => [JSON.stringify(each), each])).values()].sort(
    bySeverityThenLocation,
  );
}
