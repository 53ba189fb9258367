import { createHash } from "node:crypto";
import { isAbsolute, join } from "node:path";
import { z } from "zod";
import { InputError } from "../errors.ts";
import { isObject } from "../system/json.ts";
import { SCOPES } from "../vocabulary.ts";
import { readIfThere, textOf } from "./disk.ts";
import { parseJson, plainValueOf } from "./json-text.ts";

export const LOCK_FILE = "lock.json";

/** Relative to the root of the install, with forward slashes. */
const pathSchema = z.string().min(1);

const entrySchema = z.object({
  at: z.array(z.string()).min(1),
  how: z.enum(["append", "set"]),
  value: z.json(),
  /** The user had it before we came, so it is not ours to remove. */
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

const lockSchema = z.object({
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

/** The lock in an install folder, or null where there is none. */
export function readLock(installFolder: string): Lock | null {
  const file = join(installFolder, LOCK_FILE);
  const bytes = readIfThere(file);
  if (!bytes) return null;

  const advice = "Restore it from Git, or delete it and run the command again.";
  const data = plainValueOf(parseJson(textOf(bytes, file), { file, comments: false, advice }));
  if (isObject(data) && typeof data.schema === "number" && data.schema > 1) {
    throw new InputError("A newer abp-recipes wrote this. Upgrade abp-recipes.", { file });
  }
  const { data: lock, error } = lockSchema.safeParse(data);
  if (!lock) {
    const where = error.issues[0]?.path.join(".");
    throw new InputError(`This is not a valid lock file (at "${where}"). ${advice}`, { file });
  }

  // A project's lock comes with a clone, so it gets no say over the rest of the machine.
  const paths = [...lock.files, ...lock.blocks, ...lock.settings].map(({ path }) => path);
  const outside = [...paths, ...lock.createdFolders].find(
    (path) => isAbsolute(path) || path.split(/[\\/]/).includes(".."),
  );
  if (outside && lock.scope === "project") {
    throw new InputError(`"${outside}" is outside the project. ${advice}`, { file });
  }
  return lock;
}

export function lockBytes(lock: Lock): Buffer {
  return Buffer.from(`${JSON.stringify(lock, null, 2)}\n`);
}

export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}
