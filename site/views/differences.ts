import { html } from "hono/html";
import type { Catalogue } from "../../src/model/catalogue-schema.ts";
import type { Choice } from "../../src/resolver/resolution.ts";
import { findRecipe, type Selection, selectedReleases } from "../data/answers.ts";
import { recipePath, withSelection } from "../data/paths.ts";
import type { CheckDifference, ChoiceChange, Effect, FieldDifference } from "../data/upgrade.ts";
import { checkLink, gapList } from "./gaps.ts";
import { type Markup, withCode } from "./marks.ts";

/** The two selections that are compared. */
export interface Comparison {
  catalogue: Catalogue;
  from: Selection;
  to: Selection;
}

/** A path that opens on one side of the comparison. */
export function onSide(path: string, { platform, version, scope }: Selection): string {
  return withSelection(path, { platform, version, scope });
}

/** The page of a choice's recipe, on the choice's own side. */
export function choicePage(catalogue: Catalogue, choice: Choice, side: Selection): string {
  const recipe = findRecipe(catalogue, choice.recipe);
  return recipe ? onSide(recipePath(recipe, choice.kind), side) : "";
}

function fieldText(
  catalogue: Catalogue,
  { field, effect }: FieldDifference,
  { before, after, ifKept }: ChoiceChange,
): Markup {
  const change = (name: string, text: (choice: Choice) => string): Markup =>
    html`<b>${name}:</b> ${text(before) || "none"} → ${text(after) || "none"}.`;
  if (field === "evidence") return change("Evidence", ({ evidence }) => evidence);
  if (field === "costs") return change("Costs", ({ costs }) => costs.join(", "));
  if (field === "limit") return change("On this system", ({ limit }) => limit ?? "no limit");
  if (field === "advisories") {
    return change("Advisories", ({ advisories }) =>
      advisories.map((each) => each.message).join(" "),
    );
  }
  if (field === "barrier") {
    return html`${change("Barrier", ({ barrier }) => barrier)}
      ${effect === "other" && "The lab has not run all the checks on one side, and saw nothing break."}`;
  }
  return html`${ifKept && html`<b>If you keep the former recipe:</b> ${withCode(ifKept)}`}
    ${after.recipe ? html`Run <code>abp-recipes install</code> after the move, to get “${findRecipe(catalogue, after.recipe)?.title}”.` : "No other recipe works."}`;
}

function checksHeading(
  { from, to, effect }: CheckDifference,
  change: ChoiceChange,
  later: string,
): string {
  if (to === "gaps") {
    if (effect === "worse") return "Opens";
    if (from === "unmeasured") return "A gap, not measured before";
    if (from === "holds") return `A gap is assumed, as the evidence for ${later} is not complete`;
    return change.before.recipe ? "A gap in what did not apply before" : "Gaps of the new recipe";
  }
  if (to === "holds") {
    if (from === "gaps") return "Closes";
    return from === "unmeasured" ? "Holds, not measured before" : "Holds, and did not apply before";
  }
  const was = {
    holds: "Held",
    gaps: "Was a gap",
    unmeasured: "Was not measured",
    absent: "Did not apply",
  };
  return `${was[from]}, and ${to === "absent" ? "does not apply to" : "is not measured on"} ${later}`;
}

/** The differences of one kind that have this effect. */
export function differenceItems(
  { catalogue, from, to }: Comparison,
  change: ChoiceChange,
  effect: Effect,
): Markup[] {
  const { before, after } = change;
  const fields = change.fields
    .filter((each) => each.effect === effect)
    .map((each) => html`<li data-field="${each.field}">${fieldText(catalogue, each, change)}</li>`);

  const page = choicePage(catalogue, after, to) || choicePage(catalogue, before, from);
  const checks = change.checks.filter((each) => each.effect === effect);
  const groups = new Map(checks.map((each) => [`${each.from} ${each.to}`, each]));
  const checkItems = [...groups.values()].map((group) => {
    const ids = checks
      .filter((each) => each.from === group.from && each.to === group.to)
      .map(({ id }) => id);
    const heading = checksHeading(group, change, selectedReleases(catalogue, to).label);
    return html`<li data-from="${group.from}" data-to="${group.to}"><b>${heading}:</b>
      ${[group.from, group.to].includes("gaps") ? gapList(after.kind, ids, page, group.to === "gaps") : ids.map((id) => checkLink({ id, page }))}</li>`;
  });
  return [...fields, ...checkItems];
}
