import { covers } from "../../src/resolver/versions.ts";
import { findRecipe, selectedReleases } from "../data/answers.ts";
import { recipeStanding, selectionHeading } from "../views/compatibility.ts";
import { element, elements, show } from "./dom.ts";
import { followPicker } from "./picker.ts";
import { showSelectedParts } from "./selected-parts.ts";

// On the short path, redirect to the page of the platform that the visitor selected.
const chosen = new URLSearchParams(location.search).get("platform");
const own = elements<HTMLAnchorElement>("[data-follows] a:not([aria-current])").find(
  (link) => link.dataset.platform === chosen,
);

if (own) location.replace(own.pathname + location.search + location.hash);
else {
  followPicker((catalogue, selection) => {
    show(element("#recipes .heading"), selectionHeading(catalogue, selection));
    for (const slot of elements(".standing")) {
      const id = slot.closest<HTMLElement>("[data-recipe]")?.dataset.recipe;
      const recipe = findRecipe(catalogue, id ?? null);
      if (recipe) show(slot, recipeStanding(catalogue, selection, recipe));
    }
    showSelectedParts(catalogue, selection);

    const { versions } = selectedReleases(catalogue, selection);
    for (const part of elements("[data-range]")) {
      const isSelected = versions.some((version) => covers(part.dataset.range ?? "", version));
      part.ariaCurrent = isSelected ? "true" : null;
    }
  });
}
