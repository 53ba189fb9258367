import { readFileSync } from "node:fs";
import { packageFile } from "../../system/package-files.ts";

/**
 * Some results have a fingerprint of the recipe's config and the check alone. Each line pairs one of those
 * with the whole fingerprint that the check had when the lab began to take it. Delete this once a sweep
 * has replaced them all.
 */
const PAIRS = new Set(
  readFileSync(packageFile("src/lab/fingerprint/carried-over.txt"), "utf8").split(/\r?\n/),
);

export const isCarriedOver = (fingerprint: string, stored: string): boolean =>
  PAIRS.has(`${fingerprint} ${stored}`);
