import type { TranscriptFormat } from "../transcript/records.ts";
import { claudeCodeTranscript } from "./claude-code/transcript.ts";
import { codexTranscript } from "./codex/transcript.ts";
import { geminiCliTranscript } from "./gemini-cli/transcript.ts";
import type { PlatformId } from "./ids.ts";

export const TRANSCRIPT_FORMATS: Record<PlatformId, TranscriptFormat> = {
  "claude-code": claudeCodeTranscript,
  codex: codexTranscript,
  "gemini-cli": geminiCliTranscript,
};
