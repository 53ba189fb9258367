import { homedir } from "node:os";
import { join } from "node:path";
import { stateFolder } from "../../system/user-folders.ts";

/** The folder of the gates' log and their session files. */
export const gatesFolder = (): string => join(stateFolder(), "gates");

/** The variables that decide where that folder is. The agent's shell may have other values. */
export const stateVariables = (): Record<string, string> => ({
  [process.platform === "win32" ? "USERPROFILE" : "HOME"]: homedir(),
  XDG_STATE_HOME: process.env.XDG_STATE_HOME ?? "",
});

/** One of a session's files. Its id comes from the CLI, so it is not trusted as a path. */
export function sessionFile(session: string, name: string): string {
  const safe = `${session.slice(0, 100)}.${name}`.replace(
    /[^\w.-]/g,
    (each) => `%${each.charCodeAt(0)}`,
  );
  return join(gatesFolder(), "sessions", `s-${safe}`.slice(0, 250));
}
