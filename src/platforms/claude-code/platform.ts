import type { Platform } from "../platform.ts";
import { permissionPlaceholders } from "./permission-rules.ts";

export const claudeCode: Platform = {
  id: "claude-code",
  name: "Claude Code",
  flag: "claude",
  program: "claude",
  runtimeRevision: 1,
  layouts: {
    project: { folder: ".claude", settings: ".claude/settings.json", instructions: "CLAUDE.md" },
    user: {
      folder: ".claude",
      settings: ".claude/settings.json",
      instructions: ".claude/CLAUDE.md",
    },
    managed: { folder: ".claude", settings: "managed-settings.json", instructions: "CLAUDE.md" },
  },
  managedFolders: {
    linux: "/etc/claude-code",
    darwin: "/Library/Application Support/ClaudeCode",
    win32: "C:/Program Files/ClaudeCode",
  },
  homeVariable: { name: "CLAUDE_CONFIG_DIR", replaces: "folder" },
  settingsAllowComments: false,
  guardedPaths: [".claude/settings.json", ".claude/settings.local.json", "~/.claude/settings.json"],
  projectFolder: "$CLAUDE_PROJECT_DIR",
  tools: {
    shell: ["Bash", "PowerShell", "Monitor"],
    write: ["Write", "Edit", "MultiEdit", "NotebookEdit"],
    read: ["Read"],
    search: ["Grep"],
  },
  timeoutUnitsPerSecond: 1,
  placeholders: (context) => ({
    policyImport: `@${context.policyPath.replaceAll(" ", "\\ ")}`,
    ...permissionPlaceholders(context),
  }),
};
