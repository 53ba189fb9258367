import type { CheckResult } from "../../harness/judge-check.ts";
import type { Evidence } from "../../model/evidence-schema.ts";
import type { MeasuredSystem } from "../../model/systems.ts";
import { behaviourValues } from "../../resolver/behaviour.ts";
import { estimateCheck } from "../../resolver/check-results.ts";
import { findPlatform } from "../../resolver/resolve.ts";
import { compileCatalogue } from "../catalogue/compile.ts";
import type { ExamItem } from "../catalogue/exam.ts";
import { recordEvidence } from "../evidence-writer.ts";
import { fingerprintOn } from "../fingerprint/fingerprint.ts";
import type { ReleaseLab } from "../release-lab.ts";
import type { Work } from "./work.ts";

export type Progress = (line: string) => void;

const today = (): string => new Date().toISOString().slice(0, 10);
const isSameJson = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Combines two results of one check. If they disagree, the outcome is inconclusive. */
export function reconcile(first: CheckResult, second: CheckResult): CheckResult {
  if (first.outcome === second.outcome || first.outcome === "inconclusive") return second;
  if (second.outcome === "inconclusive") return second;
  return { outcome: "inconclusive", saw: `it ${first.outcome} once and ${second.outcome} once` };
}

async function recordBehaviours(lab: ReleaseLab, work: Work, progress: Progress): Promise<void> {
  const { platform, version } = work;
  const known = findPlatform(lab.planInputs().catalogue, platform);
  const values = await Promise.all(work.behaviours.map(lab.measure));
  lab.refresh();
  const behaviours: Evidence["behaviours"] = {};
  await Promise.all(
    work.behaviours.map(async (behaviour, index) => {
      const { id, revision } = behaviour;
      const value = values[index];
      const expected = behaviourValues(known, id, version).every((each) => isSameJson(each, value));
      if (value !== undefined && (expected || isSameJson(value, await lab.measure(behaviour)))) {
        behaviours[id] = { value, date: today(), revision };
      } else {
        progress(`${version} ${id}: no value could be measured`);
      }
    }),
  );
  recordEvidence(platform, version, { behaviours });
  lab.refresh();
}

/** The outcomes as an evidence file has them. */
export function toResults(
  checked: [ExamItem, CheckResult][],
  os: MeasuredSystem = "linux",
): Evidence["results"] {
  const results = checked.map(([item, result]) => [
    item.key,
    { ...result, date: today(), fingerprint: fingerprintOn(os, item) },
  ]);
  return Object.fromEntries(results);
}

function saveResults({ platform, version }: Work, checked: [ExamItem, CheckResult][]): void {
  recordEvidence(platform, version, { results: toResults(checked) });
}

/**
 * Runs the work and writes the evidence. A result that is inconclusive, or differs from the
 * neighbouring releases', is run twice.
 */
export async function recordWork(lab: ReleaseLab, work: Work, progress: Progress): Promise<void> {
  if (work.behaviours.length > 0) await recordBehaviours(lab, work, progress);

  const catalogue = compileCatalogue();
  const { measured } = findPlatform(catalogue, work.platform);
  const isUnexpected = (
    { recipe, scope, kind, check }: ExamItem,
    { outcome }: CheckResult,
  ): boolean => {
    const lettersByCheck = catalogue.recipes.find(({ id }) => id === recipe.id)?.results[scope]?.[
      kind
    ];
    const { state } = estimateCheck(lettersByCheck?.[check.id] ?? "", measured, work.version);
    return outcome === "inconclusive" || (state !== "unmeasured" && state !== outcome);
  };

  const unexpected: [ExamItem, CheckResult][] = [];
  const recipes = [...new Set(work.items.map(({ recipe }) => recipe.id))];
  let done = 0;
  await Promise.all(
    recipes.map(async (id) => {
      const items = work.items.filter(({ recipe }) => recipe.id === id);
      const checked = await Promise.all(
        items.map(
          async (item): Promise<[ExamItem, CheckResult]> => [item, await lab.runCheck(item)],
        ),
      );
      unexpected.push(...checked.filter((pair) => isUnexpected(...pair)));
      saveResults(
        work,
        checked.filter((pair) => !isUnexpected(...pair)),
      );
      done += 1;
      progress(`${work.version} [${done}/${recipes.length}] ${id}: ${items.length} checks`);
    }),
  );
  if (unexpected.length === 0) return;

  progress(`${work.version}: running ${unexpected.length} changed or inconclusive checks again`);
  lab.refresh();
  const confirmed = unexpected.map(
    async ([item, first]): Promise<[ExamItem, CheckResult]> => [
      item,
      reconcile(first, await lab.runCheck(item)),
    ],
  );
  saveResults(work, await Promise.all(confirmed));
}
