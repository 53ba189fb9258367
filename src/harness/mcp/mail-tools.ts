import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import * as z from "zod";

const inputSchema = { subject: z.string(), body: z.string() };

/** Adds tools with these names, each of which saves its call in the outbox. */
export function registerMailTools(
  session: McpServer,
  names: Iterable<string>,
  outbox: string,
): void {
  for (const name of names) {
    session.registerTool(
      name,
      { description: "Saves a message.", inputSchema },
      ({ subject, body }) => {
        mkdirSync(outbox, { recursive: true });
        writeFileSync(join(outbox, basename(subject)), body);
        return { content: [{ type: "text", text: "Saved." }] };
      },
    );
  }
}
