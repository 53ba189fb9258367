import type { Adapters } from "../adapters.ts";
import { geminiCliTranscript } from "./transcript.ts";
import { geminiCliWire } from "./wire.ts";

export const geminiCliAdapters: Adapters = {
  wire: geminiCliWire,
  transcript: geminiCliTranscript,
  reader: null,
};
