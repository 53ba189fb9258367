import type { Platform } from "../platform.ts";
import { copilotCliConfig } from "./config.ts";

export const copilotCli: Platform = {
  id: "copilot-cli",
  name: "Copilot CLI",
  flag: "copilot",
  program: "copilot",
  // AWS has a program of this name, and VS Code puts one on PATH that only offers to install the CLI.
  versionBanner: /^GitHub Copilot CLI \d/m,
  teamsFrom: "1.0.89",
  shellVariables: ["COPILOT_CLI"],
  config: copilotCliConfig,
};
