import type { Diagnosis } from "../doctor/diagnosis.ts";
import { diagnoseClaudeCode } from "./claude-code/doctor/diagnosis.ts";
import { diagnoseCodex } from "./codex/diagnosis.ts";
import { diagnoseGeminiCli } from "./gemini-cli/diagnosis.ts";
import type { PlatformId } from "./ids.ts";

export const DIAGNOSES: Record<PlatformId, Diagnosis> = {
  "claude-code": diagnoseClaudeCode,
  codex: diagnoseCodex,
  "gemini-cli": diagnoseGeminiCli,
};
