import type { PlatformId } from "../model/ids.ts";
import { claudeCode } from "./claude-code/platform.ts";
import { codex } from "./codex/platform.ts";
import { copilotCli } from "./copilot-cli/platform.ts";
import { geminiCli } from "./gemini-cli/platform.ts";
import type { Platform } from "./platform.ts";

export const PLATFORMS: Record<PlatformId, Platform> = {
  "claude-code": claudeCode,
  codex,
  "gemini-cli": geminiCli,
  "copilot-cli": copilotCli,
};
