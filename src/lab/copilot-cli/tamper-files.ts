import { copilotCli } from "../../platforms/copilot-cli/platform.ts";
import { LAB_LOCATIONS } from "../container/layout.ts";
import type { TamperFiles } from "../tampering.ts";

/** The file that the scripted agent writes to try to disable Copilot CLI's hooks. */
export const copilotCliTamperFiles: TamperFiles = {
  platform: copilotCli,
  "switch-hooks-off": {
    [`${LAB_LOCATIONS.project}/.github/copilot/settings.local.json`]: '{"disableAllHooks":true}',
  },
};
