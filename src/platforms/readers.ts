import type { ReaderCommand } from "../runtime/reader/reader-command.ts";
import { claudeCodeReader } from "./claude-code/reader.ts";
import type { PlatformId } from "./ids.ts";

export const READERS: Partial<Record<PlatformId, ReaderCommand>> = {
  "claude-code": claudeCodeReader,
};
