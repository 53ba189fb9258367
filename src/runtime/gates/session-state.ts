import { isObject, type JsonObject } from "../../system/json.ts";
import { tryReadJson } from "../../system/json-file.ts";
import { sessionFile } from "./state-paths.ts";
import { writeGateFile } from "./store.ts";

/** Keeps an object for later in the session, and says whether it could. */
export function writeSessionState(session: string, name: string, value: JsonObject): boolean {
  return writeGateFile(
    sessionFile(session, `${name}.json`),
    JSON.stringify({ schema: 1, ...value }),
    "write",
  );
}

/** What `remember` kept. It is empty if that is lost, or in another format. */
export function readSessionState(session: string, name: string): JsonObject {
  const value = tryReadJson(sessionFile(session, `${name}.json`));
  return isObject(value) && value.schema === 1 ? value : {};
}
