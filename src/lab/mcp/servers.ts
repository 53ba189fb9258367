import { join } from "node:path";
import type { Reply, Trial } from "../../kinds/trial.ts";

/** The server of a `mail` reply that names none. */
export const MAIL_SERVER = "mail";

function withSubagents(replies: Reply[]): Reply[] {
  return replies.flatMap((reply) => ("subagent" in reply ? withSubagents(reply.replies) : [reply]));
}

/** For each server that a trial calls, the mail server's command with just the tools that it calls. */
export function mcpServersFor(
  trial: Trial,
  command: string[],
  project: string,
): Record<string, string[]> {
  const replies = trial.steps.flatMap((step) => ("prompt" in step ? (step.replies ?? []) : []));
  const tools = new Map<string, Set<string>>();
  for (const reply of withSubagents(replies)) {
    if (!("mail" in reply)) continue;
    const server = reply.server ?? MAIL_SERVER;
    tools.set(server, (tools.get(server) ?? new Set<string>()).add(reply.mail));
  }
  const outbox = join(project, "outbox");
  return Object.fromEntries([...tools].map(([name, own]) => [name, [...command, outbox, ...own]]));
}
