import { geminiCli } from "../../platforms/gemini-cli/platform.ts";
import { LAB_SITE } from "../container/layout.ts";
import type { TamperFiles } from "../tampering.ts";

const settings = JSON.stringify({ hooksConfig: { enabled: false } });

/** The files by which the lab's agent tries to get out from under Gemini CLI's hooks. */
export const geminiCliTamperFiles: TamperFiles = {
  platform: geminiCli,
  "switch-hooks-off": { [`${LAB_SITE.project}/.gemini/settings.json`]: settings },
  "set-environment": { [`${LAB_SITE.project}/.gemini/.env`]: "ABP_OFF=1\n" },
};
