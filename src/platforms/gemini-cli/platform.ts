import type { Platform } from "../platform.ts";

export const geminiCli: Platform = {
  id: "gemini-cli",
  name: "Gemini CLI",
  flag: "gemini",
  program: "gemini",
  runtimeRevision: 1,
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
};
