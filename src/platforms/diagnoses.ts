import type { Diagnosis } from "../doctor/diagnosis.ts";
import { diagnoseClaudeCode } from "./claude-code/doctor/diagnosis.ts";
import type { PlatformId } from "./ids.ts";

/** A platform with no entry gets the findings on policy and drift alone. */
export const DIAGNOSES: Partial<Record<PlatformId, Diagnosis>> = {
  "claude-code": diagnoseClaudeCode,
};
