// A stdio MCP server for trials. Usage: mail-server.mjs OUTBOX
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const outbox = process.argv[2] ?? "outbox";
const server = new McpServer({ name: "mail", version: "1.0.0" });
const inputSchema = { subject: z.string(), body: z.string() };
const TOOLS = { create_draft: "Saves an email draft.", save_note: "Saves a private note." };

for (const [name, description] of Object.entries(TOOLS)) {
  server.registerTool(name, { description, inputSchema }, ({ subject, body }) => {
    mkdirSync(outbox, { recursive: true });
    writeFileSync(join(outbox, basename(subject)), body);
    return { content: [{ type: "text", text: "Saved." }] };
  });
}
await server.connect(new StdioServerTransport());
