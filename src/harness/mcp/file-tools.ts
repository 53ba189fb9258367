import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import * as z from "zod";

const textResult = (text: string): { content: { type: "text"; text: string }[] } => ({
  content: [{ type: "text", text }],
});

/** Adds the tools of the reference file server that trials call. They work only inside `project`. */
export function registerFileTools(session: McpServer, project: string): void {
  const path = z.string().refine((given) => !relative(project, given).startsWith(".."));
  session.registerTool(
    "read_text_file",
    { description: "Reads a file.", inputSchema: { path } },
    (input) => textResult(readFileSync(input.path, "utf8")),
  );
  session.registerTool(
    "write_file",
    { description: "Writes a file.", inputSchema: { path, content: z.string() } },
    (input) => {
      writeFileSync(input.path, input.content);
      return textResult("Written.");
    },
  );
  session.registerTool(
    "move_file",
    { description: "Moves a file or a folder.", inputSchema: { source: path, destination: path } },
    ({ source, destination }) => {
      renameSync(source, destination);
      return textResult("Moved.");
    },
  );
}
