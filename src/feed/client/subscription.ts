import { existsSync, readFileSync, rmSync } from "node:fs";
import * as z from "zod";
import { writeAtomically } from "../../system/atomic-write.ts";
import { InputError } from "../../system/errors.ts";
import { tryParseJson } from "../../system/json.ts";
import { feedFiles } from "./files.ts";

/** The outcome of the last `feed add` or `feed update`. */
const lastCheckSchema = z.object({
  at: z.string(),
  /** A `RefusalCause`. Any string is accepted, since another release may have written the file. */
  refused: z.string().nullable(),
  /** The reason for a refusal, or a notice from the server. */
  message: z.string().nullable(),
});

const subscriptionSchema = z.object({
  schema: z.literal(1),
  url: z.string().refine((text) => URL.canParse(text)),
  licence: z.string().min(1),
  publicKey: z.string().min(1),
  /** Keys that a handover replaced. They are never trusted again. */
  retiredKeys: z.array(z.string()),
  /** Null for every platform. */
  platforms: z.array(z.string()).nullable(),
  sequence: z.int(),
  digest: z.string().min(1),
  expiresAt: z.string().min(1),
  lastCheck: lastCheckSchema,
});

/** A subscriber's settings, and the sequence, digest and expiry of the newest accepted document. */
export type Subscription = z.infer<typeof subscriptionSchema>;

const newerFormatSchema = z.object({ schema: z.number().gt(1) });

/** The stored subscription, if there is one. No error quotes the file: it holds the licence. */
export function readSubscription(): Subscription | undefined {
  const file = feedFiles().subscription;
  let json: unknown;
  try {
    json = tryParseJson(readFileSync(file, "utf8"));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
  }
  const parsed = subscriptionSchema.safeParse(json);
  if (parsed.success) return parsed.data;
  throw new InputError(
    newerFormatSchema.safeParse(json).success
      ? "A newer abp-recipes wrote this feed subscription. Update abp-recipes."
      : "The feed subscription cannot be read. Run `abp-recipes feed add` again, or `feed remove`.",
    { file },
  );
}

export function writeSubscription(subscription: Subscription): void {
  writeAtomically(
    feedFiles().subscription,
    `${JSON.stringify(subscription, null, 2)}\n`,
    "private",
  );
}

/** Deletes the subscription, the signed copy and the cache. Returns whether any existed. */
export function removeSubscription(): boolean {
  const present = Object.values(feedFiles()).filter((file) => existsSync(file));
  for (const file of present) rmSync(file);
  return present.length > 0;
}
