import { html } from "hono/html";
import type { Catalogue } from "../../src/catalogue/catalogue-schema.ts";
import { KINDS } from "../../src/kinds/kinds.ts";
import { resolve } from "../../src/resolver/resolve.ts";
import type { Selection } from "../data/answers.ts";
import { kindPath } from "../data/paths.ts";
import { answerRow, coverageText, targetName } from "./answer.ts";
import { type Markup, withCode } from "./marks.ts";

/** The best recipe for each kind, led by the kind's example of a rule. */
export function bestRecipes(catalogue: Catalogue, selection: Selection): Markup {
  const rows = resolve(catalogue, selection).choices.map((choice) =>
    answerRow(
      catalogue,
      selection,
      choice,
      html`<h3><a href="${kindPath(choice.kind)}">${withCode(KINDS[choice.kind].example.text)}</a></h3>
        <p><code>${choice.kind}</code> ${withCode(KINDS[choice.kind].promise)}</p>`,
    ),
  );
  return html`<header class="heading"><h2>Best on ${targetName(catalogue, selection)}</h2>
      <p>${coverageText(catalogue, selection)}</p></header>
    <div class="columns" aria-hidden="true"><span>A rule such as</span><span>Recipe and config</span><span>Where it leaks</span></div>
    <ul class="answers">${rows}</ul>`;
}
