import type { PlatformId } from "../../model/ids.ts";
import type { MeasuredSystem } from "../../model/systems.ts";
import { covers } from "../../resolver/versions.ts";
import { packageFile } from "../../system/package-files.ts";
import type { Behaviour } from "../behaviour.ts";
import { BEHAVIOURS } from "../behaviours.ts";
import { currentResult } from "../catalogue/current-result.ts";
import { readEvidence } from "../catalogue/evidence.ts";
import { type ExamItem, examItems } from "../catalogue/exam.ts";
import { readRecipes } from "../catalogue/recipe-files.ts";

/** What to run on one release. */
export interface Work {
  platform: PlatformId;
  version: string;
  behaviours: Behaviour[];
  items: ExamItem[];
}

/** Narrows the work. Each list, where given, names what to keep. */
export interface Selection {
  recipe?: string[];
  scope?: string[];
  kind?: string[];
  check?: string[];
  tier?: string[];
  behaviour?: string[];
}

function selects(names: string[] | undefined, ...aliases: string[]): boolean {
  return !names || names.includes("all") || aliases.some((alias) => names.includes(alias));
}

/**
 * The behaviours and checks that a selection names. Naming only checks leaves out the behaviours,
 * and the reverse.
 */
export function selectSubjects(
  platform: PlatformId,
  { behaviour, recipe, scope, kind, check, tier }: Selection = {},
): Pick<Work, "behaviours" | "items"> {
  const namesChecks = [recipe, scope, kind, check, tier].some(Boolean);
  const items = readRecipes(packageFile())
    .filter(({ id }) => id.startsWith(`${platform}/`))
    .filter(({ id }) => selects(recipe, id, id.slice(platform.length + 1)))
    .flatMap(examItems)
    .filter((item) => selects(scope, item.scope) && selects(kind, item.kind))
    .filter((item) => selects(check, item.check.id) && selects(tier, item.check.tier));
  const behaviours = BEHAVIOURS[platform].filter(({ id }) => selects(behaviour, id));
  return {
    behaviours: behaviour || !namesChecks ? behaviours : [],
    items: namesChecks || !behaviour ? items : [],
  };
}

/** Outside a recipe's range only the required checks are run, to show that the range is right. */
export function isRequiredOn(version: string, { check, recipe }: ExamItem): boolean {
  return check.tier === "required" || covers(recipe.versions, version);
}

/**
 * The selected work on one release. A check that is named is run even outside the recipe's range.
 */
export function selectWork(platform: PlatformId, version: string, selection: Selection = {}): Work {
  const { behaviours, items } = selectSubjects(platform, selection);
  const selected = items.filter((item) => selection.check || isRequiredOn(version, item));
  return { platform, version, behaviours, items: selected };
}

export function isEmpty({ behaviours, items }: Work): boolean {
  return behaviours.length + items.length === 0;
}

/** The part of the work that has no current result from a system yet. */
export function withoutCurrentResults(work: Work, os: MeasuredSystem = "linux"): Work {
  const evidence = readEvidence(packageFile(), work.platform, work.version, os);
  return {
    ...work,
    behaviours: work.behaviours.filter(
      ({ id, revision }) => evidence?.behaviours[id]?.revision !== revision,
    ),
    items: work.items.filter((item) => !currentResult(item, evidence)),
  };
}
