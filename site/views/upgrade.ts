import { html } from "hono/html";
import type { Catalogue } from "../../src/model/catalogue-schema.ts";
import { behaviourValues } from "../../src/resolver/behaviour.ts";
import type { Choice } from "../../src/resolver/resolution.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { selectVersions } from "../../src/resolver/versions.ts";
import { compareVersions } from "../../src/system/compare-versions.ts";
import { findRecipe, type Selection, selectedReleases } from "../data/answers.ts";
import { differenceText } from "../data/changes.ts";
import { kindPath } from "../data/paths.ts";
import { type ChoiceChange, compareChoices, type Effect } from "../data/upgrade.ts";
import { coverageText, targetName } from "./answer.ts";
import { type Comparison, choicePage, differenceItems, onSide } from "./differences.ts";
import { barrierMark, labelMark, type Markup, withCode } from "./marks.ts";

const TITLES: Record<Effect, string> = {
  worse: "What breaks",
  "new-gap": "Gaps that are new in the answer",
  better: "What gets better",
  other: "Other differences, mostly in what was measured",
};

function choiceColumn(catalogue: Catalogue, choice: Choice, side: Selection): Markup {
  const recipe = findRecipe(catalogue, choice.recipe);
  return html`<div class="choice" data-recipe="${choice.recipe}"><small>${selectedReleases(catalogue, side).label}</small>${
    recipe
      ? html`<a href="${choicePage(catalogue, choice, side)}">${recipe.title}</a>
          <p class="marks">${barrierMark(choice.barrier)}${labelMark(choice.evidence)}</p>`
      : html`<b class="unmet">No recipe works</b>`
  }</div>`;
}

function effectSection(comparison: Comparison, changes: ChoiceChange[], effect: Effect): Markup {
  const { catalogue, from, to } = comparison;
  const rows = changes.flatMap((change) => {
    const { before, after } = change;
    const items = differenceItems(comparison, change, effect);
    if (items.length === 0) return [];
    return html`<li class="answer move" data-kind="${after.kind}">
      <div class="subject"><h4><a href="${onSide(kindPath(after.kind), to)}">${after.kind}</a></h4>
        <div class="sides">${choiceColumn(catalogue, before, from)}${choiceColumn(catalogue, after, to)}</div></div>
      <ul class="differences">${items}</ul></li>`;
  });
  const title = html`<h3>${TITLES[effect]} <span class="count">${rows.length}</span></h3>`;
  const list =
    rows.length > 0
      ? html`<ul class="answers">${rows}</ul>`
      : html`<p class="quiet">Nothing that the evidence shows.</p>`;
  const isAllThereIs = changes.every(({ fields, checks }) =>
    [...fields, ...checks].every((each) => each.effect === effect),
  );
  return effect === "other" && !isAllThereIs
    ? html`<details data-group="${effect}"><summary>${title}</summary>${list}</details>`
    : html`<section data-group="${effect}">${title}${list}</section>`;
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

/** Every difference between the answers for two versions. */
export function upgradeReport(catalogue: Catalogue, from: Selection, version: string): Markup {
  const to = { ...from, version };
  const [fromLabel, toLabel] = [from, to].map((side) => selectedReleases(catalogue, side).label);
  const header = html`<header class="heading"><h2>${targetName(catalogue, from)} to <span class="version">${toLabel}</span></h2>
    <p>${coverageText(catalogue, from, to)}</p></header>`;
  if (fromLabel === toLabel) {
    return html`${header}<p class="notice">That is the same version twice. Change one of them.</p>`;
  }

  const changes = compareChoices(catalogue, from, to);
  const same = changes.filter(({ fields, checks }) => fields.length + checks.length === 0);
  const changed = behaviourItems(catalogue, from, version);
  return html`${header}
    ${(Object.keys(TITLES) as Effect[]).map((effect) => effectSection({ catalogue, from, to }, changes, effect))}
    ${changed.length > 0 && html`<section><h3>What the CLI does differently <span class="count">${changed.length}</span></h3><ul class="changes">${changed}</ul></section>`}
    ${same.length > 0 && html`<section><h3>The same on both <span class="count">${same.length}</span></h3><p class="quiet">${same.map(({ after }) => after.kind).join(", ")}</p></section>`}`;
}
