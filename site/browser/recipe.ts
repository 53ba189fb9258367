import type { KindId } from "../../src/model/ids.ts";
import { choiceOfRecipe, createCheckEstimator, findRecipe } from "../data/answers.ts";
import { estimateMark } from "../views/marks.ts";
import { type ExampleRule, recipeInstall } from "../views/recipe-install.ts";
import { recipeVerdict } from "../views/verdict.ts";
import { element, elements, show } from "./dom.ts";
import { cliFacts, followPicker } from "./picker.ts";
import { showSelectedParts } from "./selected-parts.ts";

const target = element("#verdict");
const kind = target.dataset.kind as KindId;
const example: ExampleRule = JSON.parse(element("#install").dataset.example ?? "");

followPicker((catalogue, selection) => {
  const recipe = findRecipe(catalogue, target.dataset.recipe ?? null);
  if (!recipe) return;
  show(target, recipeVerdict(catalogue, selection, recipe, kind));
  element("#use").hidden = !choiceOfRecipe(catalogue, selection, kind, recipe.id).recipe;
  show(element("#install > div"), recipeInstall(cliFacts, catalogue, selection, recipe, example));

  for (const section of elements("#releases-strip, #checks")) {
    section.hidden = !recipe.scopes.includes(selection.scope);
  }
  const estimate = createCheckEstimator(catalogue, selection, recipe, kind);
  for (const slot of elements("[data-reading]")) {
    show(slot, estimateMark(estimate({ id: slot.dataset.reading ?? "" })));
  }
  showSelectedParts(catalogue, selection);
});
