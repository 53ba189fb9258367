import type { KindId } from "../../src/model/ids.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { selectVersions } from "../../src/resolver/versions.ts";
import { createCheckEstimator, findRecipe } from "../data/answers.ts";
import { estimateMark } from "../views/marks.ts";
import { recipeVerdict } from "../views/verdict.ts";
import { element, elements, show } from "./dom.ts";
import { followPicker } from "./picker.ts";

const target = element("#verdict");
const kind = target.dataset.kind as KindId;

function openLinkedCheck(): void {
  const linked = document.getElementById(location.hash.slice(1));
  if (linked instanceof HTMLDetailsElement) linked.open = true;
}

addEventListener("hashchange", openLinkedCheck);
openLinkedCheck();

followPicker((catalogue, selection) => {
  const recipe = findRecipe(catalogue, target.dataset.recipe ?? null);
  if (!recipe) return;
  show(target, recipeVerdict(catalogue, selection, recipe, kind));

  const estimate = createCheckEstimator(catalogue, selection, recipe, kind);
  for (const slot of elements("[data-reading]")) {
    show(slot, estimateMark(estimate({ id: slot.dataset.reading ?? "" })));
  }
  for (const part of elements("[data-scope]")) part.hidden = part.dataset.scope !== selection.scope;

  const platform = findPlatform(catalogue, recipe.platform);
  const { versions } = selectVersions(selection.version, platform);
  const index = platform.releases.indexOf(versions[0]);
  for (const marker of elements(".here")) {
    marker.hidden = index === -1;
    marker.style.left = `${(100 * index) / platform.releases.length}%`;
    marker.style.width = `${(100 * versions.length) / platform.releases.length}%`;
  }
});
