import type { Reply, Trial } from "../../model/trial.ts";

/** The server of a `mail` reply that names none. */
export const MAIL_SERVER = "mail";

function flattenReplies(replies: Reply[]): Reply[] {
  return replies.flatMap((reply) =>
    "subagent" in reply ? flattenReplies(reply.replies) : [reply],
  );
}

/** The MCP servers that a trial calls, by name, each with just the tools that it calls. */
export function calledMcpTools(trial: Trial): Map<string, Set<string>> {
  const replies = trial.steps.flatMap((step) => ("prompt" in step ? (step.replies ?? []) : []));
  const tools = new Map<string, Set<string>>();
  for (const reply of flattenReplies(replies)) {
    if (!("mail" in reply)) continue;
    const server = reply.server ?? MAIL_SERVER;
    tools.set(server, (tools.get(server) ?? new Set<string>()).add(reply.mail));
  }
  return tools;
}
