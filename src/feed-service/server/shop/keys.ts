import { createHmac, randomBytes } from "node:crypto";
import type { Context } from "hono";
import { hashLicenceKey, isCurrent, type Licence } from "../licences.ts";
import { readField, type Shop } from "./page-route.ts";
import { keyPage } from "./pages/key.ts";
import type { Page } from "./pages/layout.ts";

/** What a form that makes a key carries. */
export type KeyForm = {
  /** Random, and new on each page. The key is derived from it, so a reload makes the same key. */
  seed: string;
  /** Names the key that the page knew of, so that an old page cannot end a newer key. */
  replaces: string;
};

export const newSeed = (): string => randomBytes(32).toString("hex");

export function newKeyForm({ keyDigest }: Licence, seed = newSeed()): KeyForm {
  return { seed, replaces: keyDigest?.slice(0, 12) ?? "" };
}

export async function readKeyForm(context: Context): Promise<KeyForm | undefined> {
  const seed = await readField(context, "seed");
  if (!/^[0-9a-f]{64}$/.test(seed)) return undefined;
  return { seed, replaces: await readField(context, "replaces") };
}

/** The command that takes a key. Undefined until a feed is released. */
export function addCommand({ settings, release }: Shop): string | undefined {
  const publicKey = release()?.publicKey;
  return publicKey && `abp-recipes feed add ${settings.origin}/feed --key ${publicKey}`;
}

/**
 * Gives a licence the form's key, and returns the page that shows it. Returns undefined, with
 * nothing changed, if the licence is not current or its key is no longer the one to be replaced.
 * A key that is in use is replaced only for someone who has proved their address.
 */
export function issueKey(
  shop: Shop,
  subscription: string,
  { seed, replaces }: KeyForm,
  proof: "checkout" | "mail",
): Page | undefined {
  // Read here, with no await before the write, so that two tabs cannot both get a key.
  const licence = shop.licences.withSubscription(subscription);
  if (!licence || licence.revoked || !isCurrent(licence, shop.now())) return undefined;
  const key = `abp_${createHmac("sha256", seed).update(licence.id).digest("base64url")}`;
  if (licence.keyDigest !== hashLicenceKey(key)) {
    if (newKeyForm(licence, seed).replaces !== replaces) return undefined;
    // The checkout link stays in a browser's history, and must not be a way to take a licence over.
    if (proof === "checkout" && licence.keyUsed) return undefined;
    if (proof === "mail") shop.licences.markUsed(licence.id);
    shop.licences.replaceKey(licence.id, key);
    shop.log("key-issued", { id: licence.id });
  }
  return keyPage(key, addCommand(shop));
}
