import { join } from "node:path";
import type { Act, Trial } from "../../model/trial.ts";
import { listReplies } from "../trial-replies.ts";

/** The server of a `mail` reply that names none. */
const MAIL_SERVER = "mail";

const FILE_SERVER = "files";

type McpAct = Extract<Act, { mail: string } | { fileTool: string }>;

export const isMcpAct = (act: Act): act is McpAct => "mail" in act || "fileTool" in act;

/** The server, the tool and the input of a scripted MCP call. */
export function toMcpCall(
  act: McpAct,
  project: string,
): { server: string; tool: string; input: object } {
  if ("mail" in act) {
    return {
      server: act.server ?? MAIL_SERVER,
      tool: act.mail,
      input: { subject: act.subject, body: act.body },
    };
  }
  const path = join(project, act.path);
  const input = act.to
    ? { source: path, destination: join(project, act.to) }
    : { path, content: act.content };
  return { server: FILE_SERVER, tool: act.fileTool, input };
}

/** The tools that one server must have. */
export interface CalledTools {
  mailTools: Set<string>;
  hasFileTools: boolean;
}

/** The MCP servers that a trial calls, by name. */
export function calledMcpTools(trial: Trial): Map<string, CalledTools> {
  const servers = new Map<string, CalledTools>();
  for (const reply of listReplies(trial).filter(isMcpAct)) {
    const { server } = toMcpCall(reply, "");
    const tools = servers.get(server) ?? { mailTools: new Set(), hasFileTools: false };
    if ("mail" in reply) tools.mailTools.add(reply.mail);
    else tools.hasFileTools = true;
    servers.set(server, tools);
  }
  return servers;
}
