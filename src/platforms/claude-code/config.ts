import { deadlineSeconds } from "../../kinds/kinds.ts";
import { READER_INSTRUCTIONS } from "../../kinds/second-reader/question.ts";
import { valueAt } from "../../system/json.ts";
import type { ConfigAdapter } from "../config-adapter.ts";
import { permissionPlaceholders } from "./permission-rules.ts";

const OFF_VARIABLES = ["ABP_OFF", "CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE"];

export const claudeCodeConfig: ConfigAdapter = {
  layouts: {
    project: { folder: ".claude", settings: ".claude/settings.json", instructions: "CLAUDE.md" },
    user: {
      folder: ".claude",
      settings: ".claude/settings.json",
      instructions: ".claude/CLAUDE.md",
    },
    managed: {
      folder: ".claude",
      // A file of our own, so that copying a bundle onto a machine overwrites nobody's settings.
      settings: "managed-settings.d/50-abp-recipes.json",
      older: { than: "2.1.83", settings: "managed-settings.json" },
      instructions: "CLAUDE.md",
    },
  },
  managedFolders: {
    linux: "/etc/claude-code",
    darwin: "/Library/Application Support/ClaudeCode",
    win32: "C:/Program Files/ClaudeCode",
  },
  homeVariable: { name: "CLAUDE_CONFIG_DIR", replaces: "folder" },
  settingsAllowComments: false,
  guardedPaths: [
    ".claude/settings.json",
    ".claude/settings.local.json",
    "~/.claude/settings.json",
    ".claude/rules/abp.md",
    ".claude/skills/abp",
    "~/.claude/skills/abp",
  ],
  projectFolder: "$CLAUDE_PROJECT_DIR",
  launchFolderVariable: "CLAUDE_PROJECT_DIR",
  subfolders: { localSettings: ".claude/settings.local.json" },
  tools: {
    shell: ["Bash", "PowerShell", "Monitor"],
    // `Delete` is a tool of Cursor, which runs these hooks too.
    write: ["Write", "Edit", "MultiEdit", "NotebookEdit", "Delete"],
    read: ["Read"],
    search: ["Grep"],
  },
  timeoutUnitsPerSecond: 1,
  placeholders: (context) => ({
    policyImport: `@${context.policyPath.replaceAll(" ", "\\ ")}`,
    onFailure: context.rules.some(({ mode }) => mode !== "observe") ? "block" : null,
    readerBrief: READER_INSTRUCTIONS,
    readerTimeout: context.readerSeconds ?? Math.max(...context.rules.map(deadlineSeconds)),
    modEntry: context.mod?.entry ?? "(the mod's entry)",
    modGate: context.mod?.gate ?? "(the mod's decisions)",
    ...permissionPlaceholders(context),
  }),
  turnsHooksOff: (settings) =>
    valueAt(settings, ["disableAllHooks"]) === true ||
    OFF_VARIABLES.some((name) => valueAt(settings, ["env", name])),
  offVariables: OFF_VARIABLES,
  ruleKeys: ["hooks", "permissions", "sandbox"],
  managedSettings: /^managed-settings.*\.json$/,
  scopedRuleFile: (name, glob, text) => ({
    path: `.claude/rules/${name}.md`,
    text: `---\npaths: "${glob}"\n---\n${text}`,
  }),
};
