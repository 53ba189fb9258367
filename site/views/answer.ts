import { html } from "hono/html";
import type { Catalogue, Recipe } from "../../src/model/catalogue-schema.ts";
import { TIERS } from "../../src/model/vocabulary.ts";
import { NO_RUN } from "../../src/resolver/check-results.ts";
import type { Choice } from "../../src/resolver/resolution.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { selectVersions } from "../../src/resolver/versions.ts";
import { compareVersions } from "../../src/system/compare-versions.ts";
import { createCheckEstimator, findRecipe, getKind, type Selection } from "../data/answers.ts";
import { formatCount } from "../data/format.ts";
import { recipePath } from "../data/paths.ts";
import { barrierMark, checkCell, estimateText, labelMark, type Markup } from "./marks.ts";

/** The CLI and its version, for a heading. */
export function targetName(catalogue: Catalogue, selection: Selection): Markup {
  const platform = findPlatform(catalogue, selection.platform);
  const { label } = selectVersions(selection.version, platform);
  return html`${platform.name} <span class="version">${label}</span>`;
}

/** Says how well the evidence covers the selected version. */
export function coverageText(catalogue: Catalogue, selection: Selection): string {
  const platform = findPlatform(catalogue, selection.platform);
  const { label, versions } = selectVersions(selection.version, platform);
  const [version] = versions;
  const newest = platform.measured.at(-1);
  if (!newest) return "The lab has measured no release of this CLI.";
  if (versions.length > 1) {
    return `A fleet of ${versions.length} releases gets all their gaps and the weakest label.`;
  }
  const index = platform.measured.indexOf(version);
  if (index !== -1) {
    const wasRun = catalogue.recipes
      .filter((recipe) => recipe.platform === platform.id)
      .flatMap(({ results }) => Object.values(results[selection.scope] ?? {}))
      .some((byCheck) =>
        Object.values(byCheck).some((resultString) => resultString[index] !== NO_RUN),
      );
    return wasRun
      ? `The lab has run ${version}, on Linux.`
      : `The lab has run no recipe on ${version} in ${selection.scope} scope.`;
  }
  if (compareVersions(version, newest) > 0) {
    return `${label} is newer than the evidence, and is answered as ${newest}.`;
  }
  return platform.releases.includes(version)
    ? `The lab has not run ${version}. These answers come from other releases.`
    : `${label} is no release that we know of. These answers come from other releases.`;
}

/** Links to some of a recipe's checks. */
export function checkLinks(catalogue: Catalogue, choice: Choice, ids: string[]): Markup {
  const recipe = findRecipe(catalogue, choice.recipe);
  const page = recipe ? recipePath(recipe, choice.kind) : "";
  return html`${getKind(catalogue, choice.kind)
    .checks.filter(({ id }) => ids.includes(id))
    .map(
      ({ id, title }) =>
        html`<a href="${page}#check-${id}" title="The check: ${title}" data-check="${id}">${id}</a> `,
    )}`;
}

/** A grid with a cell for each check, grouped by tier. */
export function checkGrid(
  catalogue: Catalogue,
  selection: Selection,
  choice: Choice,
  recipe: Recipe,
): Markup {
  const estimateFor = createCheckEstimator(catalogue, selection, recipe, choice.kind);
  const checkIds = [...choice.holds, ...choice.gaps, ...choice.unmeasured];
  const checks = getKind(catalogue, choice.kind)
    .checks.filter(({ id }) => checkIds.includes(id))
    .map((check) => ({ ...check, estimate: estimateFor(check) }));
  const tierGroups = TIERS.map((tier) => checks.filter((check) => check.tier === tier))
    .filter((group) => group.length > 0)
    .map(
      (group) =>
        html`<span>${group.map(({ id, estimate }) => checkCell(estimate, `${id}: ${estimateText(estimate)}`))}</span>`,
    );
  const tested = checks.filter(({ estimate }) => estimate.label === "tested").length;
  return html`<div class="wall"><span class="courses" aria-hidden="true">${tierGroups}</span>
    <span>${tested === checkIds.length ? `all ${tested}` : `${tested} of ${checkIds.length}`} checks run here</span></div>`;
}

/** Lists the gaps. Checks that were never run are counted separately, since they may be either. */
export function gapsLine(catalogue: Catalogue, choice: Choice): Markup {
  const { gaps, unmeasured } = choice;
  return html`<p class="gaps">${
    gaps.length > 0
      ? html`<b>${formatCount(gaps.length, "gap")}</b> <span data-gaps>${checkLinks(catalogue, choice, gaps)}</span>`
      : unmeasured.length === 0 && "No gap known."
  }${unmeasured.length > 0 && html`<span class="unknown">${formatCount(unmeasured.length, "check")} never run, and may hide gaps.</span>`}</p>`;
}

/** What upgrading the CLI would improve, and any advisories. */
export function choiceNotes(catalogue: Catalogue, { upgrade, advisories, recipe }: Choice): Markup {
  const closes = upgrade?.closes.join(", ");
  const title = upgrade?.recipe !== recipe && findRecipe(catalogue, upgrade?.recipe ?? null)?.title;
  const gain = [title && `gives “${title}”`, closes && `closes ${closes}`].filter(Boolean);
  return html`${
    upgrade &&
    html`<p class="later"><b>${upgrade.version}</b> ${gain.join(" and ") || "raises the barrier"}.</p>`
  }${advisories.map(({ message }) => html`<p class="notice">${message}</p>`)}`;
}

/** Why recipes were not chosen. */
export function rejections(catalogue: Catalogue, kind: string, all: Choice["rejected"]): Markup {
  return html`<ul class="rejections">${all.map(({ recipe: id, reason }) => {
    const recipe = findRecipe(catalogue, id);
    return html`<li>${recipe && html`<a href="${recipePath(recipe, kind)}">${recipe.title}</a>`}: ${reason}.</li>`;
  })}</ul>`;
}

/** A row with one rule and its chosen recipe. The barrier is always shown with its gaps. */
export function answerRow(
  catalogue: Catalogue,
  selection: Selection,
  choice: Choice,
  heading: Markup,
): Markup {
  const recipe = findRecipe(catalogue, choice.recipe);
  const body = recipe
    ? html`<div class="choice"><a class="go" href="${recipePath(recipe, choice.kind)}">${recipe.title}</a>
        <p class="marks">${barrierMark(choice.barrier)}${labelMark(choice.evidence)}</p></div>
      <div>${checkGrid(catalogue, selection, choice, recipe)}${gapsLine(catalogue, choice)}${choiceNotes(catalogue, choice)}</div>`
    : html`<div class="choice"><b class="unmet">No recipe works</b>
        <p class="marks">${barrierMark(choice.barrier)}</p></div>
      <div>${
        choice.rejected.length > 0
          ? html`<details class="why"><summary>Why not</summary>${rejections(catalogue, choice.kind, choice.rejected)}</details>`
          : html`<p class="gaps">This CLI has no recipe for the kind.</p>`
      }${choiceNotes(catalogue, choice)}</div>`;
  return html`<li class="answer" data-kind="${choice.kind}" data-recipe="${choice.recipe}"><div class="subject">${heading}</div>${body}</li>`;
}
