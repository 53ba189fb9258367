import type { Evidence, Result } from "../../model/evidence-schema.ts";
import { fingerprintOn } from "../fingerprint/fingerprint.ts";
import type { ExamItem } from "./exam.ts";

/** An item's result, unless it was made with another install or check. */
export function currentResult(item: ExamItem, evidence: Evidence | undefined): Result | undefined {
  const result = evidence?.results[item.key];
  return evidence && result?.fingerprint === fingerprintOn(evidence.os, item) ? result : undefined;
}
