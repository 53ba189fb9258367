import * as z from "zod";
import { placeholdersFor } from "../../install/planning/placeholders.ts";
import {
  advisorySchema,
  type Catalogue,
  catalogueSchema,
  type Pack,
  packSchema,
  platformSchema,
  type Recipe,
  recipeSchema,
} from "../../model/catalogue-schema.ts";
import { JOBS } from "../../model/hook-exchange.ts";
import { KIND_IDS } from "../../model/ids.ts";
import { SCOPES } from "../../model/vocabulary.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import { parsePack } from "../../policy/packs.ts";
import { isObject, type Json, stringAt } from "../../system/json.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import type { FeedDocument } from "../document.ts";

/** An entry of the feed that needs a newer client. */
export interface SkippedEntry {
  what: "recipe" | "advisory" | "evidence";
  id: string;
  platform: string;
  reason: string;
  /** A withdrawal applies even if the rest of the recipe cannot be read. */
  withdrawn?: string;
}

/** The part of a feed that this client understands. */
export interface ReadableFeed {
  catalogue: Catalogue;
  skipped: SkippedEntry[];
}

const strictRecipeSchema = recipeSchema.strict();
const kindSchema = catalogueSchema.shape.kinds.element;

function describeSchemaError({ issues: [issue] }: z.ZodError): string {
  if (issue?.code === "unrecognized_keys") {
    return `it has the unknown field "${[...issue.path, issue.keys[0]].join(".")}"`;
  }
  const where = z.core.toDotPath(issue?.path ?? []);
  return typeof issue?.input === "string"
    ? `it has the unknown value "${issue.input}" in ${where}`
    : `its ${where || "entry"} has an unknown form`;
}

/** Drops unknown kinds and scopes from a recipe, so that it stays usable for the known ones. */
function dropUnknownKindsAndScopes(entry: unknown): unknown {
  if (!isObject(entry)) return entry;
  const known = (list: Json | undefined, ids: readonly Json[]): Json | undefined => {
    const kept = Array.isArray(list) ? list.filter((id) => ids.includes(id)) : [];
    return kept.length > 0 ? kept : list;
  };
  const results = isObject(entry.results) ? entry.results : {};
  return {
    ...entry,
    kinds: known(entry.kinds, KIND_IDS),
    scopes: known(entry.scopes, SCOPES),
    results: Object.fromEntries(
      SCOPES.flatMap((scope) => (results[scope] ? [[scope, results[scope]]] : [])),
    ),
  };
}

/** Says which placeholder, job or runtime option of a valid recipe this client does not support. */
function findUnsupportedFeature(
  { platform, config }: Recipe,
  builtIn: Catalogue,
): string | undefined {
  const text = JSON.stringify(config);
  const unknown = (pattern: RegExp, known: readonly string[]): string | undefined =>
    [...text.matchAll(pattern)].map((match) => `${match[1]}`).find((name) => !known.includes(name));

  const values = placeholdersFor(PLATFORMS[platform], {
    scope: "project",
    rules: [],
    policyPath: "",
    policyText: "",
    parts: 1,
  });
  const placeholder = unknown(/\{\{(\w+)\}\}/g, ["part", ...Object.keys(values)]);
  if (placeholder) return `it uses the unknown placeholder {{${placeholder}}}`;
  const job = unknown(/\{\{hook\}\} +([\w-]+)/g, JOBS);
  if (job) return `it uses the unknown job "${job}"`;

  // The runtime silently ignores unknown options, so accept only those that built-in recipes use.
  const option = Object.entries(config.runtime ?? {}).find(
    ([name, value]) => !builtIn.recipes.some((recipe) => recipe.config.runtime?.[name] === value),
  );
  return option && `it uses the unknown runtime option "${option.join(": ")}"`;
}

/** A pack for a newer client may use a kind or a key that this one lacks. */
const isReadable = (pack: Pack): boolean => tryOrUndefined(() => parsePack(pack)) !== undefined;

/** Parses a feed entry by entry, so that an entry for a newer client is skipped on its own. */
export function parseFeedCatalogue(
  feed: FeedDocument["catalogue"],
  builtIn: Catalogue,
): ReadableFeed {
  const skipped: SkippedEntry[] = [];

  function read<T>(
    what: SkippedEntry["what"],
    entries: unknown[],
    schema: z.ZodType<T>,
    findProblem?: (value: T) => string | undefined,
  ): T[] {
    return entries.flatMap((entry) => {
      const id = stringAt(entry, "id") ?? "(unnamed)";
      const platform = stringAt(entry, "platform") ?? id;
      const parsed = schema.safeParse(entry, { reportInput: true });
      let reason = parsed.success ? findProblem?.(parsed.data) : describeSchemaError(parsed.error);
      if (!Object.hasOwn(PLATFORMS, platform)) reason = `its platform "${platform}" is unknown`;
      if (!reason) return parsed.success ? [parsed.data] : [];
      skipped.push({ what, id, platform, reason, withdrawn: stringAt(entry, "withdrawn") });
      return [];
    });
  }

  const catalogue: Catalogue = {
    schema: 1,
    date: feed.date,
    kinds: feed.kinds.flatMap((entry) => kindSchema.safeParse(entry).data ?? []),
    platforms: read("evidence", feed.platforms, platformSchema),
    recipes: read(
      "recipe",
      feed.recipes.map(dropUnknownKindsAndScopes),
      strictRecipeSchema,
      (recipe) => findUnsupportedFeature(recipe, builtIn),
    ),
    advisories: read("advisory", feed.advisories, advisorySchema),
    packs: feed.packs
      ?.flatMap((entry) => packSchema.safeParse(entry).data ?? [])
      .filter(isReadable),
  };
  return { catalogue, skipped };
}
