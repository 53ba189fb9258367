import type { Adapters } from "../adapters.ts";
import { copilotCliTranscript } from "./transcript.ts";
import { copilotCliWire } from "./wire.ts";

export const copilotCliAdapters: Adapters = {
  wire: copilotCliWire,
  transcript: copilotCliTranscript,
  reader: null,
};
