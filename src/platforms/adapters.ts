import type { Wire } from "../model/hook-exchange.ts";
import type { PlatformId } from "../model/ids.ts";
import type { TranscriptFormat } from "../transcript/records.ts";
import { claudeCodeAdapters } from "./claude-code/adapters.ts";
import { codexAdapters } from "./codex/adapters.ts";
import { copilotCliAdapters } from "./copilot-cli/adapters.ts";
import { geminiCliAdapters } from "./gemini-cli/adapters.ts";
import type { ReaderCommand } from "./reader-command.ts";

/**
 * How we exchange data with a running CLI. Adapters need Node, so they are kept out of `PLATFORMS`,
 * which the site imports.
 */
export interface Adapters {
  wire: Wire;
  transcript: TranscriptFormat;
  /** Null for a CLI that cannot be started as a second reader. */
  reader: ReaderCommand | null;
}

export const ADAPTERS: Record<PlatformId, Adapters> = {
  "claude-code": claudeCodeAdapters,
  codex: codexAdapters,
  "gemini-cli": geminiCliAdapters,
  "copilot-cli": copilotCliAdapters,
};
