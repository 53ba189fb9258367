import { html } from "hono/html";
import type { Catalogue } from "../../src/model/catalogue-schema.ts";
import { resolve } from "../../src/resolver/resolve.ts";
import type { Selection } from "../data/answers.ts";
import { kindPath } from "../data/paths.ts";
import { answerRow, coverageText, targetName } from "./answer.ts";
import { type Markup, withCode } from "./marks.ts";

/**
 * The best recipe for each kind, under the kind's example rule. The examples are passed in, because
 * importing the kinds would put the shell parser into the home page's script.
 */
export function bestRecipes(
  catalogue: Catalogue,
  selection: Selection,
  examples: Record<string, string>,
): Markup {
  const rows = resolve(catalogue, selection).choices.map((choice) =>
    answerRow(
      catalogue,
      selection,
      choice,
      html`<h3><a href="${kindPath(choice.kind)}">${withCode(examples[choice.kind] ?? choice.kind)}</a></h3>
        <p><code>${choice.kind}</code> ${withCode(catalogue.kinds.find(({ id }) => id === choice.kind)?.promise ?? "")}</p>`,
    ),
  );
  return html`<header class="heading"><h2>Best on ${targetName(catalogue, selection)}</h2>
      <p>${coverageText(catalogue, selection)}</p></header>
    <div class="columns" aria-hidden="true"><span>A rule such as</span><span>Recipe and config</span><span>Where it leaks</span></div>
    <ul class="answers">${rows}</ul>`;
}
