import type { Wire } from "../runtime/exchange.ts";
import { claudeCodeWire } from "./claude-code/wire.ts";
import { codexWire } from "./codex/wire.ts";
import { geminiCliWire } from "./gemini-cli/wire.ts";
import type { PlatformId } from "./ids.ts";

export const WIRES: Record<PlatformId, Wire> = {
  "claude-code": claudeCodeWire,
  codex: codexWire,
  "gemini-cli": geminiCliWire,
};
