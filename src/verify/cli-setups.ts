import type { CheckedCli } from "../doctor/diagnosis.ts";
import type { PlatformId } from "../model/ids.ts";
import { claudeCodeSetup } from "./claude-code/setup.ts";
import type { CliSetup } from "./cli-setup.ts";
import { codexSetup } from "./codex/setup.ts";
import { copilotCliSetup } from "./copilot-cli/setup.ts";
import { geminiCliSetup } from "./gemini-cli/setup.ts";

export const CLI_SETUPS: Record<PlatformId, (cli: CheckedCli) => CliSetup> = {
  "claude-code": claudeCodeSetup,
  codex: codexSetup,
  "gemini-cli": geminiCliSetup,
  "copilot-cli": copilotCliSetup,
};
