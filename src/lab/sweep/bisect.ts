import { compareVersions } from "../../system/compare-versions.ts";
import { type Edge, idOf } from "./edges.ts";
import { isOwedOn } from "./work.ts";

/** A run that would narrow an edge. */
export interface Probe {
  version: string;
  subject: Edge["subject"];
}

/** Names a probe, so that one that proved nothing is not made again. */
export function nameOf({ version, subject }: Probe): string {
  return `${version} ${idOf(subject)}`;
}

/** The release halfway across each edge that is not yet exact. */
export function midpoints(edges: Edge[], releases: string[], tried: ReadonlySet<string>): Probe[] {
  return edges.flatMap(({ subject, before, after }) => {
    const between = releases
      .filter((each) => compareVersions(each, before) > 0 && compareVersions(each, after) < 0)
      .map((version) => ({ version, subject }))
      .filter(({ version }) => !("key" in subject) || isOwedOn(version, subject))
      .filter((probe) => !tried.has(nameOf(probe)));
    return between[between.length >> 1] ?? [];
  });
}
