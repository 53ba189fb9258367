import { FetchError } from "../../harness/releases/cache.ts";
import type { MeasuredSystem } from "../../model/systems.ts";
import { buildKit } from "../container/kit.ts";
import { recordEvidence } from "../evidence-writer.ts";
import { toResults } from "../sweep/record.ts";
import type { SweepOptions } from "../sweep/sweep.ts";
import type { Work } from "../sweep/work.ts";
import { runChecksOn } from "./run-checks.ts";

/** Runs the checks on another system than Linux, reports each outcome, and may write the evidence. */
export async function sweepOn(
  os: MeasuredSystem,
  all: Work[],
  { progress, onUnfetched, writes }: SweepOptions & { writes: boolean },
): Promise<void> {
  const kit = buildKit();
  for (const work of all.filter(({ items }) => items.length > 0)) {
    try {
      for await (const checked of runChecksOn(os, kit, work)) {
        const [{ key }, { outcome, saw }] = checked;
        progress(`${work.version} ${outcome.padEnd(14)} ${key}${saw ? `: ${saw}` : ""}`);
        if (writes)
          recordEvidence(work.platform, work.version, { results: toResults([checked], os) }, os);
      }
    } catch (error) {
      if (!(error instanceof FetchError)) throw error;
      onUnfetched(work, error.message);
    }
  }
}
