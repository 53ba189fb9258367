import type { PlatformId } from "../model/ids.ts";
import { diagnoseClaudeCode } from "./claude-code/diagnosis.ts";
import { diagnoseCodex } from "./codex/diagnosis.ts";
import { diagnoseCopilotCli } from "./copilot-cli/diagnosis.ts";
import type { Diagnosis } from "./diagnosis.ts";
import { diagnoseGeminiCli } from "./gemini-cli/diagnosis.ts";

export const DIAGNOSES: Record<PlatformId, Diagnosis> = {
  "claude-code": diagnoseClaudeCode,
  codex: diagnoseCodex,
  "gemini-cli": diagnoseGeminiCli,
  "copilot-cli": diagnoseCopilotCli,
};
