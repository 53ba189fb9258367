import { html } from "hono/html";
import type { Catalogue } from "../../src/model/catalogue-schema.ts";
import { behaviourValues } from "../../src/resolver/behaviour.ts";
import type { Choice } from "../../src/resolver/resolution.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { selectVersions } from "../../src/resolver/versions.ts";
import { compareVersions } from "../../src/system/compare-versions.ts";
import { findRecipe, type Selection } from "../data/answers.ts";
import { differenceText } from "../data/changes.ts";
import { kindPath, recipePath } from "../data/paths.ts";
import { type ChoiceChange, compareChoices } from "../data/upgrade.ts";
import { checkLinks, coverageText, gapsLine, targetName } from "./answer.ts";
import { barrierMark, labelMark, type Markup, withCode } from "./marks.ts";

function choiceColumn(catalogue: Catalogue, choice: Choice, when: string): Markup {
  const recipe = findRecipe(catalogue, choice.recipe);
  return html`<div class="choice" data-recipe="${choice.recipe}"><small>${when}</small>${
    recipe
      ? html`<a href="${recipePath(recipe, choice.kind)}">${recipe.title}</a>
          <p class="marks">${barrierMark(choice.barrier)}${labelMark(choice.evidence)}</p>${gapsLine(catalogue, choice)}`
      : html`<b class="unmet">No recipe works</b>`
  }</div>`;
}

function changeRow(catalogue: Catalogue, change: ChoiceChange, from: string, to: string): Markup {
  const { before, after, closed, opened, ifKept } = change;
  const switched = after.recipe && before.recipe !== after.recipe;
  return html`<li class="answer move" data-kind="${after.kind}"><div class="subject">
      <h4><a href="${kindPath(after.kind)}">${after.kind}</a></h4>
      ${closed.length > 0 && html`<p class="gaps closed"><b>Closes</b> <span data-closed>${checkLinks(catalogue, after, closed)}</span></p>`}
      ${opened.length > 0 && html`<p class="gaps"><b>Opens</b> <span data-opened>${checkLinks(catalogue, after, opened)}</span></p>`}
      ${ifKept && html`<p class="gaps"><b>The former recipe breaks:</b> ${ifKept}.</p>`}
      ${switched && html`<p class="gaps">Run <code>abp-recipes install</code> after the move.</p>`}
    </div>${choiceColumn(catalogue, before, from)}${choiceColumn(catalogue, after, to)}</li>`;
}

/** The behaviours that differ, among those with a single known value on each version. */
function behaviourItems(catalogue: Catalogue, selection: Selection, to: string): Markup[] {
  const platform = findPlatform(catalogue, selection.platform);
  const versions = [selection.version, to].map(
    (text) => selectVersions(text, platform).versions[0],
  );
  return platform.behaviours.flatMap(({ id, title, runs }) => {
    const [before, after] = versions.map((version) => {
      const values = behaviourValues(platform, id, version);
      const isReached = runs.some(({ from }) => compareVersions(from, version) <= 0);
      return isReached && values.length === 1 ? values[0] : undefined;
    });
    if (before === undefined || after === undefined || String(before) === String(after)) return [];
    return [html`<li>${withCode(title)}: <b>${differenceText(before, after)}</b></li>`];
  });
}

/** What gets better and what breaks between two versions. */
export function upgradeReport(catalogue: Catalogue, selection: Selection, to: string): Markup {
  const platform = findPlatform(catalogue, selection.platform);
  const [fromLabel = "", toLabel = ""] = [selection.version, to].map(
    (text) => selectVersions(text, platform).label,
  );
  const changes = compareChoices(catalogue, selection, to);
  const group = (id: string, title: string, members: ChoiceChange[], emptyText: string): Markup =>
    html`<section data-group="${id}"><h3>${title} <span class="count">${members.length}</span></h3>${
      members.length > 0
        ? html`<ul class="answers">${members.map((change) => changeRow(catalogue, change, fromLabel, toLabel))}</ul>`
        : html`<p class="quiet">${emptyText}</p>`
    }</section>`;
  const worse = changes.filter((change) => change.worse);
  const better = changes.filter((change) => change.better && !change.worse);
  const same = changes.filter((change) => !change.better && !change.worse);
  const changed = behaviourItems(catalogue, selection, to);
  const coverage = [selection, { ...selection, version: to }].map((each) =>
    coverageText(catalogue, each),
  );
  return html`<header class="heading"><h2>${targetName(catalogue, selection)} to <span class="version">${toLabel}</span></h2>
      <p>${[...new Set(coverage)].join(" ")}</p></header>
    ${group("worse", "What breaks", worse, "Nothing that the evidence shows.")}
    ${group("better", "What gets better", better, "Nothing that the evidence shows.")}
    ${changed.length > 0 && html`<section><h3>What the CLI does differently <span class="count">${changed.length}</span></h3><ul class="changes">${changed}</ul></section>`}
    ${same.length > 0 && group("same", "No better, no worse", same, "")}`;
}
