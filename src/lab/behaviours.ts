import type { PlatformId } from "../model/ids.ts";
import type { Behaviour } from "./behaviour.ts";
import { claudeCodeBehaviours } from "./claude-code/behaviours/all.ts";
import { codexBehaviours } from "./codex/behaviours.ts";
import { copilotCliBehaviours } from "./copilot-cli/behaviours.ts";
import { geminiCliBehaviours } from "./gemini-cli/behaviours.ts";

export const BEHAVIOURS: Record<PlatformId, Behaviour[]> = {
  "claude-code": claudeCodeBehaviours,
  codex: codexBehaviours,
  "gemini-cli": geminiCliBehaviours,
  "copilot-cli": copilotCliBehaviours,
};
