import type { Platform } from "../platform.ts";
import { codexConfig } from "./config.ts";

export const codex: Platform = {
  id: "codex",
  name: "Codex",
  flag: "codex",
  program: "codex",
  runtimeRevision: 1,
  config: codexConfig,
};
