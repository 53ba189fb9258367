import { hookTimeoutSeconds } from "../../kinds/kinds.ts";
import type { ConfigAdapter } from "../config-adapter.ts";

/**
 * Codex does not tell a hook the project folder, and runs it in the launch folder. This shell
 * expression searches upwards for the install.
 */
const NEAREST_INSTALL = `$(d=$PWD; until [ -z "$d" ] || [ -f "$d/.abp/rules.json" ]; do d=\${d%/*}; done; printf %s "$d")`;

/** Longer than the deadlines of any likely set of slow rules, since a timeout may fail open. */
const TIMEOUT_SECONDS = 3600;

const TOOLS = { shell: ["Bash"], write: ["apply_patch"], read: ["view_image"], search: [] };

export const codexConfig: ConfigAdapter = {
  layouts: {
    project: { folder: ".codex", settings: ".codex/hooks.json", instructions: "AGENTS.md" },
    user: { folder: ".codex", settings: ".codex/hooks.json", instructions: ".codex/AGENTS.md" },
  },
  homeVariable: { name: "CODEX_HOME", replaces: "folder" },
  managedFolders: {},
  settingsAllowComments: false,
  guardedPaths: [
    ".codex/hooks.json",
    ".codex/config.toml",
    "~/.codex/hooks.json",
    "~/.codex/config.toml",
  ],
  projectFolder: NEAREST_INSTALL,
  tools: TOOLS,
  timeoutUnitsPerSecond: 1,
  // A person's approval covers a hook's matcher and timeout too, so neither changes with the
  // policy, unless its rules need more time.
  placeholders: ({ rules, timeoutSeconds }) => ({
    tools: [...Object.values(TOOLS).flat(), "mcp__.*"].join("|"),
    timeout: timeoutSeconds ?? Math.max(TIMEOUT_SECONDS, hookTimeoutSeconds(rules)),
    onFailure: rules.some(({ mode }) => mode !== "observe") ? "block" : null,
  }),
  afterInstall:
    "Codex skips a new or changed hook until you approve it. Start codex here, trust the folder, and approve the abp hooks in /hooks.",
  // Codex's switch is in `config.toml`, which is not JSON.
  turnsHooksOff: () => false,
  offVariables: ["ABP_OFF"],
  ruleKeys: ["hooks"],
};
