import type { Catalogue } from "../../src/model/catalogue-schema.ts";
import type { Selection } from "../data/answers.ts";
import { bestRecipes } from "../views/best-recipes.ts";
import { firstSteps } from "../views/first-steps.ts";
import { element, elements, show } from "./dom.ts";
import { addSelectionToLinks } from "./links.ts";
import { cliFacts, followPicker } from "./picker.ts";

const best = element("#best");
const worries = element<HTMLFieldSetElement>("#worries");
const examples = JSON.parse(best.dataset.examples ?? "{}");
let picked: [Catalogue, Selection] | undefined;

function drawSteps(): void {
  if (!picked) return;
  const ticked = elements<HTMLInputElement>("#worries :checked").map(({ value }) => value);
  show(element("#steps"), firstSteps(cliFacts, ...picked, ticked));
  addSelectionToLinks();
}

worries.addEventListener("change", drawSteps);
followPicker((catalogue, selection) => {
  picked = [catalogue, selection];
  worries.disabled = false;
  drawSteps();
  show(best, bestRecipes(catalogue, selection, examples));
});
