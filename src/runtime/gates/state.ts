import { readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { isObject, type JsonObject } from "../../system/json.ts";
import { ensureFolder, readPlain, writePlain } from "../../system/plain-files.ts";
import { stateFolder } from "../../system/user-folders.ts";
import { attempt } from "./attempt.ts";

const KEPT_MILLISECONDS = 30 * 24 * 60 * 60 * 1000;

/** The folder of the gates' log and their session files. */
export const gatesFolder = (): string => join(stateFolder(), "gates");

/** One of a session's files. Its id comes from the CLI, so it is not trusted as a path. */
export function sessionFile(session: string, name: string): string {
  const safe = `${session.slice(0, 100)}.${name}`.replace(
    /[^\w.-]/g,
    (each) => `%${each.charCodeAt(0)}`,
  );
  return join(gatesFolder(), "sessions", `s-${safe}`.slice(0, 250));
}

/** Where compiled code is kept. It lies in the gates' folder so that `protect-policy` guards it. */
export function codeCacheFile(key: string): string {
  return join(gatesFolder(), "code", key.replace(/[^\w.-]/g, "_"));
}

/** The size of a file, which is 0 for one that is missing. */
export function sizeOf(file: string): number {
  return attempt(() => statSync(file, { throwIfNoEntry: false })?.size) ?? 0;
}

function makeRoomFor(file: string): void {
  const folder = dirname(file);
  ensureFolder(folder, 0o700);
  for (const name of folder === gatesFolder() ? [] : readdirSync(folder)) {
    const path = join(folder, name);
    attempt(() => statSync(path).mtimeMs < Date.now() - KEPT_MILLISECONDS && rmSync(path));
  }
}

/** Writes or appends, and says whether it could. A new file clears away its old neighbours. */
export function store(
  file: string,
  content: string | Uint8Array,
  how: "write" | "append",
): boolean {
  const stored = attempt(() => {
    if (sizeOf(file) === 0) makeRoomFor(file);
    writePlain(file, content, how);
    return true;
  });
  return stored ?? false;
}

/** Keeps an object for later in the session, and says whether it could. */
export function remember(session: string, name: string, value: JsonObject): boolean {
  return store(
    sessionFile(session, `${name}.json`),
    JSON.stringify({ schema: 1, ...value }),
    "write",
  );
}

/** What `remember` kept. It is empty if that is lost, or in another format. */
export function recall(session: string, name: string): JsonObject {
  const value: unknown = attempt(() =>
    JSON.parse(readPlain(sessionFile(session, `${name}.json`)).toString()),
  );
  return isObject(value) && value.schema === 1 ? value : {};
}
