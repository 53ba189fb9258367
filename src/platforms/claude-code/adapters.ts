import type { Adapters } from "../adapters.ts";
import { claudeCodeReader } from "./reader.ts";
import { claudeCodeTranscript } from "./transcript.ts";
import { claudeCodeWire } from "./wire.ts";

export const claudeCodeAdapters: Adapters = {
  wire: claudeCodeWire,
  transcript: claudeCodeTranscript,
  reader: claudeCodeReader,
};
