import * as z from "zod";
import type { Json } from "../system/json.ts";
import { SCOPES } from "./vocabulary.ts";

export const LOCK_FILE = "lock.json";

/** Relative to the root of the install, with forward slashes. */
const pathSchema = z.string().min(1);

const entrySchema = z.object({
  at: z.array(z.string()).min(1),
  how: z.enum(["append", "set"]),
  value: z.json(),
  /** The entry existed before the install, so uninstall leaves it in place. */
  theirs: z.literal(true).optional(),
  /** The text of the value that `set` replaced. */
  replaced: z.string().optional(),
});

/** An object or array that we filled: `was` is its text while empty, or null if we created it. */
const containerSchema = z.object({ at: z.array(z.string()), was: z.string().nullable() });

const choiceSchema = z.object({
  kind: z.string(),
  rule: z.string().optional(),
  recipe: z.string().nullable(),
  barrier: z.string(),
  evidence: z.string(),
  gaps: z.array(z.string()),
});

export const lockSchema = z.object({
  schema: z.literal(1),
  scope: z.enum(SCOPES),
  policyHash: z.string(),
  targets: z.array(
    z.looseObject({
      platform: z.string(),
      version: z.string(),
      runtimeRevision: z.number(),
      choices: z.array(choiceSchema),
    }),
  ),
  files: z.array(z.object({ path: pathSchema, sha256: z.string() })),
  blocks: z.array(z.object({ path: pathSchema, sha256: z.string(), createdFile: z.boolean() })),
  settings: z.array(
    z.object({
      path: pathSchema,
      comments: z.boolean(),
      entries: z.array(entrySchema),
      containers: z.array(containerSchema),
    }),
  ),
  createdFolders: z.array(pathSchema),
});

/** `lock.json`: what an install resolved, and all that it put on disk. */
export type Lock = z.infer<typeof lockSchema>;

export type LockedEntry = z.infer<typeof entrySchema>;

export type LockedContainer = z.infer<typeof containerSchema>;

/** One of our entries in a JSON file that others also write. */
export interface JsonEntry {
  /** The keys that lead to it, such as `["hooks", "PreToolUse"]`. */
  at: string[];
  /** `append` adds `value` to the array there; `set` makes it the value there. */
  how: "append" | "set";
  value: Json;
}
