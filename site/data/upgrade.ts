import type { Catalogue } from "../../src/model/catalogue-schema.ts";
import { findGap } from "../../src/model/gaps.ts";
import { compareBarriers } from "../../src/model/vocabulary.ts";
import type { Choice } from "../../src/resolver/resolution.ts";
import { findPlatform, resolve } from "../../src/resolver/resolve.ts";
import { isOlder } from "../../src/system/compare-versions.ts";
import {
  choiceOfRecipe,
  estimateOnRelease,
  findRecipe,
  getKind,
  rejectionReason,
  type Selection,
  selectedReleases,
} from "./answers.ts";

/**
 * What a difference means. Only what the lab saw on both sides is `worse`. A gap that it did not look
 * for on one side is a `new-gap`, and any other lack of evidence is `other`.
 */
export type Effect = "worse" | "new-gap" | "better" | "other";

/** Which of a choice's lists a check is in. */
export type Standing = "holds" | "gaps" | "unmeasured" | "absent";

export interface CheckDifference {
  id: string;
  from: Standing;
  to: Standing;
  effect: Effect;
}

export interface FieldDifference {
  field: "recipe" | "barrier" | "evidence" | "costs" | "limit" | "advisories";
  effect: Effect;
}

/** One kind's best choice on two versions, and every difference between them. */
export interface ChoiceChange {
  before: Choice;
  after: Choice;
  fields: FieldDifference[];
  checks: CheckDifference[];
  /** What goes wrong if the earlier recipe stays installed. Set only if the best recipe changed. */
  ifKept: string | undefined;
}

/** A choice, and where it was made. */
interface Side {
  catalogue: Catalogue;
  selection: Selection;
  choice: Choice;
}

const standingOf = (choice: Choice, id: string): Standing =>
  (["holds", "gaps", "unmeasured"] as const).find((list) => choice[list].includes(id)) ?? "absent";

/** Whether a gap rests on runs, and is not only the worse of two that disagree. */
function isSeenToFail({ catalogue, selection, choice }: Side, id: string): boolean {
  const { measured } = findPlatform(catalogue, selection.platform);
  const newest = measured.at(-1) ?? "0.0.0";
  const recipes = [choice.recipe, choice.fallback?.recipe ?? null].flatMap(
    (recipe) => findRecipe(catalogue, recipe) ?? [],
  );
  return selectedReleases(catalogue, selection).versions.some((version) => {
    const release = { ...selection, version: isOlder(newest, version) ? newest : version };
    return recipes
      .map((recipe) => estimateOnRelease(catalogue, release, recipe, [choice.kind, id]))
      .some(({ state, label }) => state === "failed" && label !== "untested");
  });
}

/** Whether a choice falls short of a boundary only because the tamper checks were not run there. */
function lacksProofOfBoundary(side: Side): boolean {
  const { catalogue, choice } = side;
  return (
    findRecipe(catalogue, choice.recipe)?.barrier === "boundary" &&
    !getKind(catalogue, choice.kind).checks.some(
      ({ id, tier }) => tier === "tamper" && isSeenToFail(side, id),
    )
  );
}

/** Whether the earlier recipe still works, and lost only on a check that it has no result for. */
function losesForLackOfEvidence(catalogue: Catalogue, kept: Choice, after: Choice): boolean {
  const deciding = getKind(catalogue, after.kind).checks.find(
    ({ id }) => standingOf(kept, id) !== standingOf(after, id),
  );
  return deciding !== undefined && standingOf(kept, deciding.id) === "unmeasured";
}

function problemIfKept(kept: Side, before: Choice, recipe: string): string | undefined {
  if (!kept.choice.recipe) return `${rejectionReason(kept.choice, recipe)}.`;
  const opened = kept.choice.gaps.filter(
    (id) => before.holds.includes(id) && isSeenToFail(kept, id),
  );
  const effects = [...new Set(opened.map((id) => findGap(id, before.kind).effect))].join(" ");
  return opened.length > 0 ? `it now fails ${opened.join(", ")}. ${effects}` : undefined;
}

function compareChecks(before: Choice, later: Side, isUnsure: boolean): CheckDifference[] {
  return getKind(later.catalogue, before.kind).checks.flatMap(({ id }) => {
    const [from, to] = [standingOf(before, id), standingOf(later.choice, id)];
    if (from === to) return [];
    let effect: Effect = from === "gaps" && to === "holds" ? "better" : "other";
    if (to === "gaps") {
      const isSeen = from === "holds" && !isUnsure && isSeenToFail(later, id);
      effect = isSeen ? "worse" : "new-gap";
    }
    return [{ id, from, to, effect }];
  });
}

function compareSides(earlier: Side, later: Side): ChoiceChange {
  const [before, after] = [earlier.choice, later.choice];
  const { catalogue, selection } = later;
  const former = before.recipe !== after.recipe && before.recipe;
  const kept = former && choiceOfRecipe(catalogue, selection, before.kind, former);
  const ifKept = kept ? problemIfKept({ ...later, choice: kept }, before, former) : undefined;
  const isUnsure = kept ? losesForLackOfEvidence(catalogue, kept, after) : false;
  const checks = compareChecks(before, later, isUnsure);

  const rise = compareBarriers(after.barrier, before.barrier);
  const isBarrierUnsure = isUnsure || lacksProofOfBoundary(rise < 0 ? later : earlier);
  const gains = !before.recipe || checks.some(({ effect }) => effect === "better");
  const warns = after.advisories.some((advisory) => !before.advisories.includes(advisory));
  const effects: Record<FieldDifference["field"], Effect> = {
    recipe: ifKept ? "worse" : gains ? "better" : "other",
    barrier: isBarrierUnsure ? "other" : rise < 0 ? "worse" : "better",
    evidence: "other",
    costs: "other",
    limit: "other",
    advisories: warns ? "worse" : "other",
  };
  const fields = (Object.keys(effects) as FieldDifference["field"][])
    .filter((field) => JSON.stringify(before[field]) !== JSON.stringify(after[field]))
    .map((field) => ({ field, effect: effects[field] }));
  return { before, after, fields, checks, ifKept };
}

/** What moving from one selection to another does to each kind. */
export function compareChoices(
  catalogue: Catalogue,
  from: Selection,
  to: Selection,
): ChoiceChange[] {
  const later = resolve(catalogue, to).choices;
  return resolve(catalogue, from).choices.map((choice, index) =>
    compareSides(
      { catalogue, selection: from, choice },
      { catalogue, selection: to, choice: later[index] as Choice },
    ),
  );
}
