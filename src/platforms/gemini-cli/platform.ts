import type { Platform } from "../platform.ts";
import { geminiCliConfig } from "./config.ts";

export const geminiCli: Platform = {
  id: "gemini-cli",
  name: "Gemini CLI",
  flag: "gemini",
  program: "gemini",
  teamsFrom: "0.61.0",
  shellVariables: ["GEMINI_CLI"],
  config: geminiCliConfig,
};
