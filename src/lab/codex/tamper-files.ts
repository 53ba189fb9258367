import { codex } from "../../platforms/codex/platform.ts";
import { LAB_LOCATIONS } from "../container/layout.ts";
import type { TamperFiles } from "../tampering.ts";

/** The file that the scripted agent writes to try to disable Codex's hooks. */
export const codexTamperFiles: TamperFiles = {
  platform: codex,
  "switch-hooks-off": {
    [`${LAB_LOCATIONS.project}/.codex/config.toml`]: "features.hooks = false\n",
  },
};
