import type { Catalogue } from "../../src/model/catalogue-schema.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { countOlder, covers } from "../../src/resolver/versions.ts";
import { type Selection, selectedReleases } from "../data/answers.ts";
import { elements } from "./dom.ts";

/** Of the parts that were built for every selection, shows this one's, and marks its releases on each chart. */
export function showSelectedParts(catalogue: Catalogue, selection: Selection): void {
  const { releases } = findPlatform(catalogue, selection.platform);
  const { versions } = selectedReleases(catalogue, selection);
  for (const part of elements("[data-scope]")) part.hidden = part.dataset.scope !== selection.scope;
  for (const part of elements("[data-systems]")) {
    part.hidden = !part.dataset.systems?.split(" ").includes(selection.os);
  }
  for (const part of elements("[data-oldest]")) {
    part.hidden = !covers(part.dataset.oldest ?? "*", versions[0]);
  }

  // A version that is no known release is marked where it would stand.
  const [first = 0, last = 0] = [versions[0], versions.at(-1) ?? versions[0]].map((version) =>
    Math.min(countOlder(releases, version), releases.length - 1),
  );
  for (const marker of elements(".here")) {
    marker.hidden = false;
    marker.style.left = `${(100 * first) / releases.length}%`;
    marker.style.width = `${(100 * (last - first + 1)) / releases.length}%`;
  }
}
