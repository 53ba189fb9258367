import type { Adapters } from "../adapters.ts";
import { codexTranscript } from "./transcript.ts";
import { codexWire } from "./wire.ts";

export const codexAdapters: Adapters = {
  wire: codexWire,
  transcript: codexTranscript,
  reader: null,
};
