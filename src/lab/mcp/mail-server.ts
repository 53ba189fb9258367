// A stdio MCP server for trials. Usage: mail-server.js OUTBOX TOOL...
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import * as z from "zod";

const [outbox = "outbox", ...tools] = process.argv.slice(2);
const server = new McpServer({ name: "mail", version: "1.0.0" });
const inputSchema = { subject: z.string(), body: z.string() };

for (const name of tools) {
  server.registerTool(
    name,
    { description: "Saves a message.", inputSchema },
    ({ subject, body }) => {
      mkdirSync(outbox, { recursive: true });
      writeFileSync(join(outbox, basename(subject)), body);
      return { content: [{ type: "text", text: "Saved." }] };
    },
  );
}
await server.connect(new StdioServerTransport());
