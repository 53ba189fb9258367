import { join } from "node:path";
import type { Driver } from "../driver.ts";
import { hookControls } from "../hook-controls.ts";
import { answer } from "./gemini-api.ts";
import { openSession } from "./session.ts";

const PACKAGE = "@google/gemini-cli";

/** Plain output is only shown to the person, so text for the model has to be JSON. */
export const printAsContext = (file: string): string =>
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
    tools: "run_shell_command|write_file|replace|read_file|grep_search|mcp_.*",
    prompt: "BeforeAgent",
    printPolicy: printAsContext("ABP.md"),
    stop: "AfterAgent",
  }),
};
