import { isObject, type JsonObject } from "../../system/json.ts";
import { tryReadJson } from "../../system/json-file.ts";
import { writeGateFile } from "./gate-files.ts";
import { sessionFile } from "./state-paths.ts";

/** Stores an object for later in the session. Returns false if it could not be written. */
export function writeSessionState(session: string, name: string, value: JsonObject): boolean {
  return writeGateFile(
    sessionFile(session, `${name}.json`),
    JSON.stringify({ schema: 1, ...value }),
    "write",
  );
}

/** What `writeSessionState` stored. Empty if the file is missing or in another format. */
export function readSessionState(session: string, name: string): JsonObject {
  const value = tryReadJson(sessionFile(session, `${name}.json`));
  return isObject(value) && value.schema === 1 ? value : {};
}
