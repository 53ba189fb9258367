import { compareVersions } from "../../system/compare-versions.ts";
import { type Edge, subjectId } from "./edges.ts";
import { isRequiredOn } from "./work.ts";

/** A run that would narrow an edge. */
export interface BisectRun {
  version: string;
  subject: Edge["subject"];
}

/** Names a probe, so that one that proved nothing is not made again. */
export function bisectRunName({ version, subject }: BisectRun): string {
  return `${version} ${subjectId(subject)}`;
}

/** The release halfway across each edge that is not yet exact. */
export function midpoints(
  edges: Edge[],
  releases: string[],
  tried: ReadonlySet<string>,
): BisectRun[] {
  return edges.flatMap(({ subject, before, after }) => {
    const between = releases
      .filter((each) => compareVersions(each, before) > 0 && compareVersions(each, after) < 0)
      .map((version) => ({ version, subject }))
      .filter(({ version }) => !("key" in subject) || isRequiredOn(version, subject))
      .filter((probe) => !tried.has(bisectRunName(probe)));
    return between[between.length >> 1] ?? [];
  });
}
