import { valueAt } from "../../system/json.ts";
import type { ConfigAdapter } from "../config-adapter.ts";

export const geminiCliConfig: ConfigAdapter = {
  layouts: {
    project: { folder: ".gemini", settings: ".gemini/settings.json", instructions: "GEMINI.md" },
    user: {
      folder: ".gemini",
      settings: ".gemini/settings.json",
      instructions: ".gemini/GEMINI.md",
    },
  },
  homeVariable: { name: "GEMINI_CLI_HOME", replaces: "home" },
  managedFolders: {},
  settingsAllowComments: true,
  subfolders: {},
  guardedPaths: [
    ".gemini/settings.json",
    ".gemini/.env",
    "~/.gemini/settings.json",
    "~/.gemini/.env",
    "~/.gemini/trustedFolders.json",
  ],
  // Without the braces the CLI pastes in a quoted path, which breaks inside double quotes.
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the shell's
  projectFolder: "${GEMINI_PROJECT_DIR}",
  tools: {
    shell: ["run_shell_command"],
    write: ["write_file", "replace"],
    read: ["read_file", "read_many_files"],
    search: ["grep_search"],
  },
  toolMatcher: (pattern) => pattern.replaceAll("__", "_+"),
  timeoutUnitsPerSecond: 1000,
  afterInstall:
    "Gemini CLI runs no hook in a folder that you have not trusted. Start gemini at the project's root, and trust the folder if it asks.",
  turnsHooksOff: (settings) => valueAt(settings, ["hooksConfig", "enabled"]) === false,
  offVariables: ["ABP_OFF"],
  ruleKeys: ["hooks", "hooksConfig"],
};
