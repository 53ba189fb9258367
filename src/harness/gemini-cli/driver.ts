import { join } from "node:path";
import type { Driver } from "../driver.ts";
import { hookControls } from "../hook-controls.ts";
import { answer } from "./gemini-api.ts";
import { openSession } from "./session.ts";

const PACKAGE = "@google/gemini-cli";

/**
 * A command that gives a file's text to the model. It prints JSON, since only the user sees plain
 * output.
 */
export const printAsContextCommand = (file: string): string =>
  `printf '{"hookSpecificOutput":{"additionalContext":"%s"}}' "$(tr '\\n' ' ' < ${file})"`;

export const geminiCliDriver: Driver = {
  npmPackage: PACKAGE,
  packageSpec: (version) => `${PACKAGE}@${version}`,
  // V8 would spend a second of each start on optimising the WebAssembly of its shell parser.
  startCommand: (folder, node) => [node, "--liftoff-only", join(folder, "bundle", "gemini.js")],
  answer,
  open: openSession,
  controls: hookControls({
    tool: "BeforeTool",
    tools: "run_shell_command|write_file|replace|read_file|grep_search|search_file_content|mcp_.*",
    prompt: "BeforeAgent",
    printPolicy: printAsContextCommand("ABP.md"),
    stop: "AfterAgent",
  }),
};
