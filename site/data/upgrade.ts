import type { Catalogue } from "../../src/model/catalogue-schema.ts";
import { compareBarriers } from "../../src/model/vocabulary.ts";
import type { Choice } from "../../src/resolver/resolution.ts";
import { resolve } from "../../src/resolver/resolve.ts";
import { choiceFor, rejectionReason, type Selection } from "./answers.ts";

/** One kind's best choice on two versions. */
export interface ChoiceChange {
  before: Choice;
  after: Choice;
  closed: string[];
  opened: string[];
  /** What goes wrong if the earlier recipe stays installed. Set only if the best recipe changed. */
  ifKept: string | undefined;
  better: boolean;
  worse: boolean;
}

const newGaps = (before: Choice, after: Choice): string[] =>
  after.gaps.filter((id) => before.holds.includes(id));

function problemIfKept(catalogue: Catalogue, to: Selection, before: Choice): string | undefined {
  if (!before.recipe) return undefined;
  const kept = choiceFor(catalogue, to, before.kind, before.recipe);
  if (!kept.recipe) return rejectionReason(kept, before.recipe);
  const opened = newGaps(before, kept);
  if (opened.length > 0) return `it now fails ${opened.join(", ")}`;
  const lowered = compareBarriers(kept.barrier, before.barrier) < 0;
  return lowered ? `its barrier is only ${kept.barrier}` : undefined;
}

/** What moving from the selected version to another does to each kind. */
export function compareChoices(
  catalogue: Catalogue,
  from: Selection,
  version: string,
): ChoiceChange[] {
  const to = { ...from, version };
  const later = resolve(catalogue, to).choices;
  return resolve(catalogue, from).choices.map((before, index) => {
    const after = later[index] as Choice;
    const closed = before.gaps.filter((id) => after.holds.includes(id));
    const opened = newGaps(before, after);
    const ifKept =
      before.recipe === after.recipe ? undefined : problemIfKept(catalogue, to, before);
    const gain =
      before.recipe && after.recipe
        ? compareBarriers(after.barrier, before.barrier)
        : Number(Boolean(after.recipe)) - Number(Boolean(before.recipe));
    const better = gain > 0 || closed.length > 0;
    const worse = gain < 0 || opened.length > 0 || ifKept !== undefined;
    return { before, after, closed, opened, ifKept, better, worse };
  });
}
