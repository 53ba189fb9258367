import { currentResult } from "../../catalogue/compile.ts";
import { readEvidence } from "../../catalogue/evidence.ts";
import { type ExamItem, examOf } from "../../catalogue/exam.ts";
import { readRecipes } from "../../catalogue/recipe-files.ts";
import type { PlatformId } from "../../platforms/ids.ts";
import { covers } from "../../resolver/versions.ts";
import { packageFile } from "../../system/package-files.ts";
import type { Behaviour } from "../behaviour.ts";
import { BEHAVIOURS } from "../behaviours.ts";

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
 * Every behaviour and every check that the selection names. Outside its range a recipe sits only the
 * required checks, which is enough to show that the range is right.
 */
export function workFor(platform: PlatformId, version: string, selection: Selection = {}): Work {
  const { behaviour, recipe, scope, kind, check, tier } = selection;
  const namesChecks = [recipe, scope, kind, check, tier].some(Boolean);
  const items = readRecipes(packageFile())
    .filter(({ id }) => id.startsWith(`${platform}/`))
    .filter(({ id }) => selects(recipe, id, id.slice(platform.length + 1)))
    .flatMap(examOf)
    .filter((item) => selects(scope, item.scope) && selects(kind, item.kind))
    .filter((item) => selects(check, item.check.id) && selects(tier, item.check.tier))
    .filter(
      (item) => check || item.check.tier === "required" || covers(item.recipe.versions, version),
    );
  const behaviours = BEHAVIOURS[platform].filter(({ id }) => selects(behaviour, id));
  return {
    platform,
    version,
    behaviours: behaviour || !namesChecks ? behaviours : [],
    items: namesChecks || !behaviour ? items : [],
  };
}

/** The part of the work that has no current result yet. */
export function stillOwed(work: Work): Work {
  const evidence = readEvidence(packageFile(), work.platform, work.version);
  return {
    ...work,
    behaviours: work.behaviours.filter(
      ({ id, revision }) => evidence?.behaviours[id]?.revision !== revision,
    ),
    items: work.items.filter((item) => !currentResult(item, evidence)),
  };
}
