import { html } from "hono/html";
import type { Catalogue, Recipe } from "../../src/model/catalogue-schema.ts";
import { CONSENT_COSTS } from "../../src/model/vocabulary.ts";
import type { Need } from "../../src/resolver/resolution.ts";
import { resolve } from "../../src/resolver/resolve.ts";
import { findRecipe, type Selection } from "../data/answers.ts";
import type { CliFacts } from "../data/commands.ts";
import { recipePath } from "../data/paths.ts";
import { installSteps, snippet } from "./commands.ts";
import type { Markup } from "./marks.ts";

/** A kind's example: its text in `ABP.md`, and what it needs of a recipe. */
export interface ExampleRule {
  text: string;
  need: Need;
}

/**
 * The steps that install a kind's example. The rule names no recipe, since a pinned one stops working
 * at the end of its range. So the steps say which recipe the rule gets.
 */
export function recipeInstall(
  cli: CliFacts,
  catalogue: Catalogue,
  picked: Selection,
  recipe: Recipe,
  { text, need }: ExampleRule,
): Markup {
  const allow = CONSENT_COSTS.filter((cost) => [...picked.allow, ...recipe.costs].includes(cost));
  const selection = { ...picked, allow };
  const [choice] = resolve(catalogue, selection, [need]).choices;
  const installed = findRecipe(catalogue, choice?.recipe ?? null);
  if (!installed) return html`<p class="notice">No recipe can keep the example rule here.</p>`;
  const name =
    installed === recipe
      ? "this one"
      : html`<a href="${recipePath(installed, need.kind)}">${installed.title}</a>, not this one`;
  return html`<ol class="steps">
    <li data-step="rule" data-installs="${installed.id}"><p><b>Write the rule.</b> It gets the best recipe for each release. Here that is ${name}.</p>
      ${snippet("ABP.md", html`<pre><code>${text}</code></pre>`)}</li>
    ${installSteps(cli, catalogue, selection)}</ol>`;
}
