import { valueAt } from "../../system/json.ts";
import type { ConfigAdapter } from "../config-adapter.ts";

/** A repository's settings files. Copilot CLI reads those of Claude Code too. */
export const REPOSITORY_SETTINGS = [
  ".github/copilot/settings.local.json",
  ".github/copilot/settings.json",
  ".claude/settings.local.json",
  ".claude/settings.json",
];

/** An MCP tool is named `server-tool`, and no built-in tool has a hyphen in its name. */
const ANY_MCP_TOOL = ".*-.*";

export const copilotCliConfig: ConfigAdapter = {
  layouts: {
    project: {
      folder: ".github/hooks",
      settings: ".github/hooks/abp.json",
      instructions: ".github/copilot-instructions.md",
    },
    user: {
      folder: ".copilot",
      settings: ".copilot/hooks/abp.json",
      instructions: ".copilot/copilot-instructions.md",
    },
  },
  homeVariable: { name: "COPILOT_HOME", replaces: "folder" },
  managedFolders: {},
  settingsAllowComments: false,
  guardedPaths: [
    ".github/hooks/abp.json",
    ...REPOSITORY_SETTINGS,
    "~/.copilot/hooks/abp.json",
    "~/.copilot/settings.json",
    "~/.copilot/config.json",
  ],
  projectFolder: "$COPILOT_PROJECT_DIR",
  tools: {
    shell: ["Bash", "PowerShell"],
    write: ["Write", "Edit"],
    // Some models get one tool that both views and edits, and it goes by `Edit`.
    read: ["Read", "Edit"],
    search: ["Grep"],
  },
  toolMatcher: (pattern) => (/^mcp|__/.test(pattern) ? ANY_MCP_TOOL : pattern),
  timeoutUnitsPerSecond: 1,
  refusalOutput: (reason) =>
    JSON.stringify({ permissionDecision: "deny", permissionDecisionReason: reason }),
  afterInstall:
    "Copilot CLI skips a project's hooks in a folder that you have not trusted. Start copilot here, and have it remember the folder if it asks.",
  turnsHooksOff: (settings) => valueAt(settings, ["disableAllHooks"]) === true,
  offVariables: ["ABP_OFF"],
  ruleKeys: ["hooks"],
};
