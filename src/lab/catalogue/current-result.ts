import type { Evidence, Result } from "../../model/evidence-schema.ts";
import { isCarriedOver } from "../fingerprint/carried-over.ts";
import { fingerprintOn } from "../fingerprint/fingerprint.ts";
import type { ExamItem } from "./exam.ts";

/** An item's result, unless it was made with another install or check. */
export function currentResult(item: ExamItem, evidence: Evidence | undefined): Result | undefined {
  const result = evidence?.results[item.key];
  if (!evidence || !result) return undefined;
  const fingerprint = fingerprintOn(evidence.os, item);
  return result.fingerprint === fingerprint || isCarriedOver(fingerprint, result.fingerprint)
    ? result
    : undefined;
}

/** Whether a sweep should run the item. A result that is carried over counts, and is still made again. */
export function isDue(item: ExamItem, evidence: Evidence | undefined): boolean {
  return !evidence || evidence.results[item.key]?.fingerprint !== fingerprintOn(evidence.os, item);
}
