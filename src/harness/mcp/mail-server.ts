import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { basename, join } from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import * as z from "zod";

/** An MCP server whose tools save each call in an outbox. */
export interface MailServer {
  /** The command that a CLI starts to reach the server over stdio. */
  command: string[];
  close(): void;
}

const inputSchema = { subject: z.string(), body: z.string() };

function createMcpSession(tools: Iterable<string>, outbox: string): McpServer {
  const session = new McpServer({ name: "mail", version: "1.0.0" });
  for (const name of tools) {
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
  return session;
}

/**
 * A command that relays its stdio to a loopback port. It contains no `$`, which some CLIs expand in
 * settings.
 */
function relayCommand(port: number): string[] {
  const script = `exec 3<>/dev/tcp/127.0.0.1/${port} || exit; trap 'kill %1' EXIT; cat <&3 & cat >&3`;
  return ["/bin/bash", "-c", script];
}

/** Serves from this process, since a relay starts in a fraction of the time that another Node takes. */
export async function serveMail(tools: Set<string>, outbox: string): Promise<MailServer> {
  const sockets: Socket[] = [];
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.push(socket);
    // A CLI that is killed resets its connection.
    socket.on("error", () => {});
    void createMcpSession(tools, outbox).connect(new StdioServerTransport(socket, socket));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    command: relayCommand((server.address() as AddressInfo).port),
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
