import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { registerFileTools } from "./file-tools.ts";
import { registerMailTools } from "./mail-tools.ts";
import type { CalledTools } from "./servers.ts";

/** A running MCP server. */
export interface ServedMcp {
  /** The command that a CLI starts to reach the server over stdio. */
  command: string[];
  close(): void;
}

function createMcpSession({ mailTools, hasFileTools }: CalledTools, project: string): McpServer {
  const session = new McpServer({ name: "lab", version: "1.0.0" });
  registerMailTools(session, mailTools, join(project, "outbox"));
  if (hasFileTools) registerFileTools(session, project);
  return session;
}

/**
 * A command that relays its stdio to a loopback port. It contains no `$`, which some CLIs expand in
 * settings.
 */
function relayCommand(port: number): string[] {
  if (process.platform === "win32") {
    const relay = `process.stdin.pipe(net.connect(${port},'127.0.0.1')).pipe(process.stdout)`;
    return [process.execPath, "-e", relay];
  }
  const script = `exec 3<>/dev/tcp/127.0.0.1/${port} || exit; trap 'kill %1' EXIT; cat <&3 & cat >&3`;
  return ["/bin/bash", "-c", script];
}

/** Serves from this process, since a relay starts in a fraction of the time that another Node takes. */
export async function serveMcp(tools: CalledTools, project: string): Promise<ServedMcp> {
  const sockets: Socket[] = [];
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.push(socket);
    // A CLI that is killed resets its connection.
    socket.on("error", () => {});
    void createMcpSession(tools, project).connect(new StdioServerTransport(socket, socket));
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
