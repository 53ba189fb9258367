import { join } from "node:path";
import type { Driver } from "../driver.ts";
import { hookControls } from "../hook-controls.ts";
import { answer } from "./responses-api.ts";
import { openSession } from "./session.ts";

const PACKAGE = "@openai/codex";
const PROCESSOR = process.arch === "arm64" ? "aarch64" : "x86_64";
const PROGRAMS: Partial<Record<NodeJS.Platform, string>> = {
  linux: "unknown-linux-musl/bin/codex",
  darwin: "apple-darwin/bin/codex",
  win32: "pc-windows-msvc/bin/codex.exe",
};

export const codexProgramPath = (release: string, os: NodeJS.Platform = "linux"): string =>
  join(release, "vendor", `${PROCESSOR}-${PROGRAMS[os]}`);

export const codexDriver: Driver = {
  npmPackage: PACKAGE,
  attachesNoFiles: true,
  packageSpec: (version, os = process.platform) => `${PACKAGE}@${version}-${os}-${process.arch}`,
  startCommand: (folder, _node, os = process.platform) => [codexProgramPath(folder, os)],
  answer,
  open: openSession,
  controls: hookControls({
    tool: "PreToolUse",
    tools: "Bash|apply_patch|mcp__.*",
    prompt: "UserPromptSubmit",
    printPolicy: "cat ABP.md",
    stop: "Stop",
  }),
};
