import type { Platform } from "../platform.ts";
import { claudeCodeConfig } from "./config.ts";

export const claudeCode: Platform = {
  id: "claude-code",
  name: "Claude Code",
  flag: "claude",
  program: "claude",
  teamsFrom: "2.1.285",
  shellVariables: ["CLAUDECODE"],
  config: claudeCodeConfig,
};
