import * as z from "zod";
import { KIND_IDS, PLATFORM_IDS } from "./ids.ts";
import { frontMatterSchema, limitSchema, rangeSchema } from "./recipe-schema.ts";
import { SCOPES, TIERS } from "./vocabulary.ts";

const versionSchema = z.string().regex(/^\d+\.\d+\.\d+$/);

export const behaviourValueSchema = z.union([
  z.boolean(),
  z.number(),
  z.null(),
  z.array(z.string()),
]);
export type BehaviourValue = z.infer<typeof behaviourValueSchema>;

const checkSchema = z.object({
  id: z.string(),
  title: z.string(),
  tier: z.enum(TIERS),
  only: z.string().optional(),
  unless: z.string().optional(),
});
export type CatalogueCheck = z.infer<typeof checkSchema>;

const kindSchema = z.object({
  id: z.enum(KIND_IDS),
  promise: z.string(),
  checks: z.array(checkSchema).describe("In the order in which they matter."),
});
export type CatalogueKind = z.infer<typeof kindSchema>;

const behaviourSchema = z.object({
  id: z.string(),
  title: z.string(),
  runs: z
    .array(z.object({ from: versionSchema, to: versionSchema, value: behaviourValueSchema }))
    .describe("Stretches of measured releases with the same value, oldest first."),
});
export type CatalogueBehaviour = z.infer<typeof behaviourSchema>;

const outcomeLettersSchema = z
  .string()
  .regex(/^[hfni-]*$/)
  .describe(
    "One letter for each measured release: held, failed, not-applicable, inconclusive, or - for no run.",
  );

const resultsByKind = z.record(z.string(), z.record(z.string(), outcomeLettersSchema));

const systemSchema = z.object({
  measured: z.array(versionSchema).describe("The releases with evidence, oldest first."),
  results: z
    .record(z.string(), z.record(z.string(), resultsByKind))
    .describe("By recipe, scope, kind and check."),
  limits: z.record(z.string(), limitSchema).describe("What is known not to carry over, by recipe."),
});
export type CatalogueSystem = z.infer<typeof systemSchema>;

export const platformSchema = z.object({
  id: z.enum(PLATFORM_IDS),
  name: z.string(),
  runtimeRevision: z.int().describe("The revision of the runtime that the results were made with."),
  releases: z.array(versionSchema).describe("Every known release, oldest first."),
  measured: z.array(versionSchema).describe("The releases with evidence from Linux, oldest first."),
  behaviours: z.array(behaviourSchema),
  // A client that knows only Linux drops an unknown key here, and would skip a recipe that had one.
  systems: z.record(z.string(), systemSchema).optional().describe("By system, other than Linux."),
});
export type CataloguePlatform = z.infer<typeof platformSchema>;

export const recipeSchema = z.object({
  id: z.string().regex(/^[a-z0-9-]+\/[a-z0-9-]+$/),
  ...frontMatterSchema.shape,
  results: z
    .partialRecord(z.enum(SCOPES), resultsByKind)
    .describe("On Linux, by scope, kind and check."),
});
/**
 * A compiled recipe. Its `config`, `costs` and `cannot` are merged with those of the recipes that
 * it includes.
 */
export type Recipe = z.infer<typeof recipeSchema>;

export const advisorySchema = z.object({
  id: z.string(),
  date: z.iso.date(),
  platform: z.enum(PLATFORM_IDS),
  versions: rangeSchema,
  recipe: z.string(),
  message: z.string(),
  withdraws: z.boolean().default(false).describe("The recipe must not be used on these versions."),
  use: z.string().optional().describe("The recipe to use instead."),
});
export type Advisory = z.infer<typeof advisorySchema>;

export const packSchema = z.object({
  id: z.string().regex(/^[a-z0-9-]+$/),
  summary: z.string(),
  suits: z
    .array(z.string().min(1))
    .optional()
    .describe(
      "Globs of the files of a repository that init suggests it for. Without any, it suits all.",
    ),
  text: z
    .string()
    .describe("A heading and a list of rules, each with an id, as a policy has them."),
});
export type Pack = z.infer<typeof packSchema>;

/** Recipes and their evidence, compiled: all that the resolver, the site and the feed need. */
export const catalogueSchema = z.object({
  schema: z.literal(1),
  date: z.iso.date().describe("The day of the newest evidence."),
  kinds: z.array(kindSchema),
  platforms: z.array(platformSchema),
  recipes: z.array(recipeSchema),
  advisories: z.array(advisorySchema),
  packs: z.array(packSchema).optional(),
});
export type Catalogue = z.infer<typeof catalogueSchema>;
