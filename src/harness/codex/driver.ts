import { join } from "node:path";
import type { Driver } from "../driver.ts";
import { hookControls } from "../hook-controls.ts";
import { answer } from "./responses-api.ts";
import { openSession } from "./session.ts";

const PACKAGE = "@openai/codex";
const TARGET = `${process.arch === "arm64" ? "aarch64" : "x86_64"}-unknown-linux-musl`;

export const codexProgramPath = (release: string): string =>
  join(release, "vendor", TARGET, "bin", "codex");

export const codexDriver: Driver = {
  npmPackage: PACKAGE,
  attachesNoFiles: true,
  packageSpec: (version) => `${PACKAGE}@${version}-linux-${process.arch}`,
  startCommand: (folder) => [codexProgramPath(folder)],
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
