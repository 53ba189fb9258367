import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

const sessionsFolder = (home: string, env: NodeJS.ProcessEnv): string =>
  join(env.COPILOT_HOME || join(home, ".copilot"), "session-state");

/** Where a session's transcript is, once the CLI has begun to write it. */
export function transcriptFile(session: string, home: string, env: NodeJS.ProcessEnv): string {
  return join(sessionsFolder(home, env), session, "events.jsonl");
}

/** The transcript's path for each session of every project. A session with no prompt has no such file. */
export function transcriptFiles(home: string, env: NodeJS.ProcessEnv): string[] {
  const folder = sessionsFolder(home, env);
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => transcriptFile(name, home, env));
}
