import type { BehaviourValue, CataloguePlatform } from "../model/catalogue-schema.ts";
import { compareVersions } from "../system/compare-versions.ts";

/**
 * The values that a platform behaviour may have on a version: one where the evidence is clear, two
 * between runs that disagree, none where it was never measured. The caller assumes the worse.
 */
export function behaviourValues(
  platform: CataloguePlatform,
  id: string,
  version: string,
): BehaviourValue[] {
  const runs = platform.behaviours.find((behaviour) => behaviour.id === id)?.runs ?? [];
  const before = runs.findLast((run) => compareVersions(run.from, version) <= 0);
  const after = runs.find((run) => compareVersions(run.to, version) >= 0);
  return [...new Set([before, after])].flatMap((run) => (run ? [run.value] : []));
}
