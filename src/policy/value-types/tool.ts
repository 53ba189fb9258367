import { toolMiscasedAs } from "../../model/tool-names.ts";
import { misspelt, type Reading, readEach, splitOutsideBrackets } from "./reading.ts";

/** Names that Gemini CLI shows on screen, with those that its hooks get. */
const DISPLAY_NAMES = new Map([
  ["ReadFile", "read_file"],
  ["ReadManyFiles", "read_many_files"],
  ["WriteFile", "write_file"],
  ["SearchText", "grep_search"],
  ["GoogleSearch", "google_web_search"],
]);

function readOneTool(written: string): Reading {
  const name = written
    .replace(/^\^|\$$/g, "")
    .replace(/\.[*+]/g, "*")
    .replace(/^mcp(?=[_.:])/i, "mcp");
  if (!/^[\w*.:-]+$/.test(name)) {
    const advice = /^Bash\(/i.test(name) ? ' For a shell command, use "command".' : "";
    return {
      problem: `must be a tool's name, where * matches any text, not "${written}".${advice}`,
    };
  }
  // Which underscore ends the server's name cannot be told, so the author must say.
  const [, server, tool] = /^mcp[_.:]([^_.:*]+)[_.:]*(.*)$/.exec(name) ?? [];
  if (server) {
    return misspelt("is mcp__SERVER__TOOL on every CLI", `mcp__${server}__${tool || "*"}`);
  }
  if (/^(?!mcp__)[a-z\d][\w-]*__[\w*]/i.test(name)) return [`mcp__${name}`];
  if (name.startsWith("mcp__") && !name.includes("*")) {
    if (name.endsWith("__")) return [`${name}*`];
    if (!name.includes("__", "mcp__".length)) return [`${name}__*`];
  }
  // `glob` is the real name of a tool of Gemini CLI.
  if (name === "glob") return [name];
  return [toolMiscasedAs(name) ?? DISPLAY_NAMES.get(name) ?? name];
}

/** Reads a tool's name, also as a hook's matcher or a permission rule would spell it. */
export function readTool(written: string): Reading {
  return readEach(splitOutsideBrackets(written, "|,"), readOneTool);
}
