import { existsSync } from "node:fs";
import { join } from "node:path";
import { compareVersions } from "../../system/compare-versions.ts";
import type { Driver } from "../driver.ts";
import { hookControls } from "../hook-controls.ts";
import { answer } from "./messages-api.ts";
import { openSession } from "./session.ts";

const PACKAGE = "@anthropic-ai/claude-code";

/** From this version on, a release is a native binary, in a separate package for each system. */
const FIRST_NATIVE_VERSION = "2.1.113";

export const claudeCodeDriver: Driver = {
  npmPackage: PACKAGE,
  everyReleaseFrom: "2.1.285",
  prefersGitBash: true,
  packageSpec: (version, os = process.platform) =>
    compareVersions(version, FIRST_NATIVE_VERSION) < 0
      ? `${PACKAGE}@${version}`
      : `${PACKAGE}-${os}-${process.arch}@${version}`,
  startCommand: (folder, node, os = process.platform) =>
    existsSync(join(folder, "cli.js"))
      ? [node, join(folder, "cli.js")]
      : [join(folder, os === "win32" ? "claude.exe" : "claude")],
  answer,
  open: openSession,
  controls: hookControls({
    tool: "PreToolUse",
    tools: "Bash|PowerShell|Write|Edit|Read|Grep|mcp__.*",
    prompt: "UserPromptSubmit",
    printPolicy: 'cat "$CLAUDE_PROJECT_DIR/ABP.md"',
    stop: "Stop",
  }),
};
