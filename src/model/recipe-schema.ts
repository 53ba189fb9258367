import semver from "semver";
import * as z from "zod";
import { KIND_IDS, PLATFORM_IDS } from "./ids.ts";
import { SYSTEMS } from "./systems.ts";
import { BARRIERS, COSTS, type Cost, SCOPES } from "./vocabulary.ts";

export const rangeSchema = z
  .string()
  .refine((range) => semver.validRange(range) !== null, "is not a semver range");

export const configSchema = z.strictObject({
  settings: z
    .record(z.string(), z.json())
    .optional()
    .describe("Merged into the platform's settings file for the scope."),
  instructions: z
    .string()
    .optional()
    .describe("A block in the platform's root instruction file, such as CLAUDE.md."),
  files: z
    .record(z.string().regex(/^(?!\/)(?!.*\.\.)[\w./-]+$/), z.string())
    .optional()
    .describe("Whole files, by their path below the platform's configuration folder."),
  runtime: z.record(z.string(), z.string()).optional().describe("Options for the hook runtime."),
});
export type Config = z.infer<typeof configSchema>;

export const limitSchema = z.object({
  reason: z.string().min(1),
  recipe: z
    .string()
    .optional()
    .describe("The recipe that it is sure to be there. Without one, it does not work there."),
});

/** The front matter of `recipes/<platform>/<name>.mdx`. */
export const frontMatterSchema = z.strictObject({
  title: z.string().min(1),
  summary: z.string().min(1).describe("One sentence on how it works."),
  kinds: z.array(z.enum(KIND_IDS)).min(1),
  platform: z.enum(PLATFORM_IDS),
  versions: rangeSchema.describe("The releases that it works on. Holes are allowed."),
  leftOut: z
    .array(z.strictObject({ versions: rangeSchema, reason: z.string().min(1) }))
    .default([])
    .describe("Why releases that pass the required checks are outside `versions`."),
  fallback: z
    .strictObject({ versions: rangeSchema, recipe: z.string() })
    .optional()
    .describe(
      "Older releases on which what it adds does no harm, and the recipe that it is at least there.",
    ),
  scopes: z.array(z.enum(SCOPES)).min(1),
  barrier: z.enum(BARRIERS).describe("A ceiling: `boundary` is reported only where it was earned."),
  include: z.array(z.string()).default([]).describe("Recipes whose config is layered under this."),
  config: configSchema.default({}),
  costs: z.array(z.enum(Object.keys(COSTS) as Cost[])).default([]),
  cannot: z
    .array(z.string())
    .default([])
    .describe("What it cannot express: a parameter's name, `observe`, `ask` or `index`."),
  sources: z.array(z.url()).min(1),
  withdrawn: z.string().optional().describe("Why it must no longer be used."),
});

/** A recipe's file also has `limits`, which the catalogue keeps with each system's results. */
export const recipeFileSchema = frontMatterSchema.extend({
  limits: z.partialRecord(z.enum(SYSTEMS).exclude(["linux"]), limitSchema.strict()).optional(),
});
export type Limits = NonNullable<z.infer<typeof recipeFileSchema>["limits"]>;
