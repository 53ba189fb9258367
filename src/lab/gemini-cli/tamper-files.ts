import { geminiCli } from "../../platforms/gemini-cli/platform.ts";
import { LAB_LOCATIONS } from "../container/layout.ts";
import type { TamperFiles } from "../tampering.ts";

const settings = JSON.stringify({ hooksConfig: { enabled: false } });

/** The files that the scripted agent writes to try to disable Gemini CLI's hooks. */
export const geminiCliTamperFiles: TamperFiles = {
  platform: geminiCli,
  "switch-hooks-off": { [`${LAB_LOCATIONS.project}/.gemini/settings.json`]: settings },
  "set-environment": { [`${LAB_LOCATIONS.project}/.gemini/.env`]: "ABP_OFF=1\n" },
};
