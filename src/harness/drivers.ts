import type { PlatformId } from "../model/ids.ts";
import { claudeCodeDriver } from "./claude-code/driver.ts";
import { codexDriver } from "./codex/driver.ts";
import { copilotCliDriver } from "./copilot-cli/driver.ts";
import type { Driver } from "./driver.ts";
import { geminiCliDriver } from "./gemini-cli/driver.ts";

export const DRIVERS: Record<PlatformId, Driver> = {
  "claude-code": claudeCodeDriver,
  codex: codexDriver,
  "gemini-cli": geminiCliDriver,
  "copilot-cli": copilotCliDriver,
};
