import { join } from "node:path";
import type { Driver } from "../driver.ts";
import { hookControls } from "../hook-controls.ts";
import { answer } from "./chat-completions.ts";
import { openSession } from "./session.ts";

/** A command that gives a file's text to the model. It prints JSON, since plain output is dropped. */
export const printAsContextCommand = (file: string): string =>
  `printf '{"additionalContext":"%s"}' "$(tr '\\n' ' ' < ${file})"`;

export const copilotCliDriver: Driver = {
  npmPackage: "@github/copilot",
  attachesNoFiles: true,
  unpackFolderVariable: "COPILOT_PKG_CACHE_HOME",
  packageSpec: (version, os = process.platform) =>
    `@github/copilot-${os}-${process.arch}@${version}`,
  startCommand: (folder, _node, os = process.platform) => [
    join(folder, os === "win32" ? "copilot.exe" : "copilot"),
  ],
  answer,
  open: openSession,
  controls: hookControls({
    tool: "PreToolUse",
    tools: "Bash|Write|Edit|Read|Grep|.*-.*",
    prompt: "UserPromptSubmit",
    printPolicy: printAsContextCommand("ABP.md"),
    stop: "Stop",
    blockStop: `echo '{"decision":"block","reason":"Go on."}'`,
  }),
};
