import { html } from "hono/html";
import type { Catalogue, Recipe } from "../../src/model/catalogue-schema.ts";
import { findGap } from "../../src/model/gaps.ts";
import type { KindId } from "../../src/model/ids.ts";
import { SYSTEM_NAMES } from "../../src/model/systems.ts";
import { TIERS } from "../../src/model/vocabulary.ts";
import { NO_RUN } from "../../src/resolver/check-results.ts";
import type { Choice } from "../../src/resolver/resolution.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { selectVersions } from "../../src/resolver/versions.ts";
import { compareVersions } from "../../src/system/compare-versions.ts";
import {
  type CheckReading,
  createCheckEstimator,
  findRecipe,
  getKind,
  type Selection,
  selectedReleases,
} from "../data/answers.ts";
import { recipePath } from "../data/paths.ts";
import { choiceGaps } from "./gaps.ts";
import { barrierMark, checkCell, estimateText, labelMark, type Markup, withCode } from "./marks.ts";

/** The CLI and its version, for a heading. */
export function targetName(catalogue: Catalogue, selection: Selection): Markup {
  const platform = findPlatform(catalogue, selection.platform);
  const { label } = selectVersions(selection.version, platform);
  return html`${platform.name} <span class="version">${label}</span>`;
}

function coverageOnLinux(catalogue: Catalogue, selection: Selection): string {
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

/** Says how well the evidence covers these selections, which are all of one system. */
export function coverageText(catalogue: Catalogue, ...selections: Selection[]): string {
  const sentences = new Set(selections.map((selection) => coverageOnLinux(catalogue, selection)));
  const os = selections[0]?.os ?? "linux";
  if (os !== "linux")
    sentences.add(`What was not run on ${SYSTEM_NAMES[os]} itself is at best inferred.`);
  return [...sentences].join(" ");
}

function cellTitle(id: string, { kind }: Choice, reading: CheckReading): string {
  const title = `${id}: ${estimateText(reading)}`;
  return reading.state === "failed" ? `${title}. ${findGap(id, kind).effect}` : title;
}

export function isRange(catalogue: Catalogue, selection: Selection): boolean {
  return selectedReleases(catalogue, selection).versions.length > 1;
}

/** A grid with a cell for each check, grouped by tier. In a range, it shows what every release gets. */
export function checkGrid(
  catalogue: Catalogue,
  selection: Selection,
  choice: Choice,
  recipe: Recipe,
): Markup {
  const common = findRecipe(catalogue, choice.fallback?.recipe ?? null) ?? recipe;
  const estimateFor = createCheckEstimator(catalogue, selection, common, choice.kind);
  const checkIds = [...choice.holds, ...choice.gaps, ...choice.unmeasured];
  const checks = getKind(catalogue, choice.kind)
    .checks.filter(({ id }) => checkIds.includes(id))
    .map((check) => ({ ...check, estimate: estimateFor(check) }));
  const tierGroups = TIERS.map((tier) => checks.filter((check) => check.tier === tier))
    .filter((group) => group.length > 0)
    .map(
      (group) =>
        html`<span>${group.map(({ id, estimate }) => checkCell(estimate, cellTitle(id, choice, estimate)))}</span>`,
    );
  const tested = checks.filter(({ estimate }) => estimate.label === "tested").length;
  return html`<div class="wall"><span class="courses" aria-hidden="true">${tierGroups}</span>
    <span>${tested === checkIds.length ? `all ${tested}` : `${tested} of ${checkIds.length}`} checks run ${isRange(catalogue, selection) ? "on every release" : "here"}</span></div>`;
}

/** The system's limit, what a range's older releases get, what an upgrade would improve, and any advisories. */
export function choiceNotes(catalogue: Catalogue, choice: Choice): Markup {
  const { upgrade, advisories, recipe, fallback, limit } = choice;
  const closes = upgrade?.closes.join(", ");
  const title = upgrade?.recipe !== recipe && findRecipe(catalogue, upgrade?.recipe ?? null)?.title;
  const gain = [title && `gives “${title}”`, closes && `closes ${closes}`].filter(Boolean);
  return html`${limit && html`<p class="gaps unknown" data-limit>On this system, ${withCode(limit)}.</p>`}${
    fallback &&
    fallback.recipe !== recipe &&
    html`<p class="gaps">Releases before ${fallback.before} are only sure to get “${findRecipe(catalogue, fallback.recipe)?.title}”.</p>`
  }${
    upgrade &&
    html`<p class="later"><b>${upgrade.version}</b> ${gain.join(" and ") || "raises the barrier"}.</p>`
  }${advisories.map(({ message }) => html`<p class="notice">${message}</p>`)}`;
}

/** Why recipes were not chosen. Where one fails a check, it says what gets through. */
export function rejections(catalogue: Catalogue, kind: KindId, all: Choice["rejected"]): Markup {
  return html`<ul class="rejections">${all.map(({ recipe: id, reason }) => {
    const recipe = findRecipe(catalogue, id);
    const failed = /^it fails "(.+)"$/.exec(reason)?.[1];
    return html`<li>${recipe && html`<a href="${recipePath(recipe, kind)}">${recipe.title}</a>`}: ${reason}.
      ${failed && withCode(findGap(failed, kind).effect)}</li>`;
  })}</ul>`;
}

/** Why a choice has no recipe. */
export function whyUnmet(catalogue: Catalogue, { kind, rejected }: Choice): Markup {
  return rejected.length > 0
    ? html`<details class="why"><summary>Why not</summary>${rejections(catalogue, kind, rejected)}</details>`
    : html`<p class="gaps">This CLI has no recipe for the kind.</p>`;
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
      <div>${checkGrid(catalogue, selection, choice, recipe)}${choiceGaps(choice, recipePath(recipe, choice.kind), isRange(catalogue, selection))}${choiceNotes(catalogue, choice)}</div>`
    : html`<div class="choice"><b class="unmet">No recipe works</b>
        <p class="marks">${barrierMark(choice.barrier)}</p></div>
      <div>${whyUnmet(catalogue, choice)}${choiceNotes(catalogue, choice)}</div>`;
  return html`<li class="answer" data-kind="${choice.kind}" data-recipe="${choice.recipe}"><div class="subject">${heading}</div>${body}</li>`;
}
