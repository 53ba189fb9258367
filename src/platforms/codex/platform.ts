import type { Platform } from "../platform.ts";
import { codexConfig } from "./config.ts";

export const codex: Platform = {
  id: "codex",
  name: "Codex",
  flag: "codex",
  program: "codex",
  teamsFrom: "0.165.0",
  shellVariables: ["CODEX_THREAD_ID", "CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED"],
  config: codexConfig,
};
