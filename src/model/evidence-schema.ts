import * as z from "zod";
import { behaviourValueSchema } from "./catalogue-schema.ts";
import { PLATFORM_IDS } from "./ids.ts";
import { MEASURED_SYSTEMS } from "./systems.ts";
import { OUTCOMES } from "./vocabulary.ts";

const resultSchema = z.strictObject({
  outcome: z.enum(OUTCOMES),
  saw: z.string().optional().describe("What went against the check, or why there is no verdict."),
  date: z.iso.date(),
  fingerprint: z.string().describe("Of what was installed, and of the check."),
});

export type Result = z.infer<typeof resultSchema>;

const measurementSchema = z.strictObject({
  value: behaviourValueSchema,
  date: z.iso.date(),
  revision: z.int(),
});

/** `evidence/<platform>/<version>.json`, or for another system than Linux `<system>/<version>.json` there. */
export const evidenceSchema = z.strictObject({
  schema: z.literal(1),
  platform: z.enum(PLATFORM_IDS),
  version: z.string(),
  os: z.enum(MEASURED_SYSTEMS).default("linux").describe("Where all of its results are from."),
  arch: z.string(),
  behaviours: z.record(z.string(), measurementSchema),
  results: z.record(z.string(), resultSchema).describe('By "recipe scope kind check".'),
});

export type Evidence = z.infer<typeof evidenceSchema>;
