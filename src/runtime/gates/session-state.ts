import { isObject, type JsonObject } from "../../system/json.ts";
import { tryReadJson } from "../../system/json-file.ts";
import type { HookContext } from "../hook-context.ts";
import { writeGateFile } from "./gate-files.ts";
import { sessionFile } from "./state-paths.ts";

/** A session has at most one install of each scope, and their rule ids may be the same. */
function stateFile({ input, compiled: { scope } }: HookContext, name: string): string {
  return sessionFile(input.session, `${scope === "project" ? "" : `${scope}.`}${name}.json`);
}

/** Stores an object for this install, for later in the session. Returns false on failure. */
export function writeSessionState(context: HookContext, name: string, value: JsonObject): boolean {
  return writeGateFile(stateFile(context, name), JSON.stringify({ schema: 1, ...value }), "write");
}

/** What `writeSessionState` stored. Empty if the file is missing or in another format. */
export function readSessionState(context: HookContext, name: string): JsonObject {
  const value = tryReadJson(stateFile(context, name));
  return isObject(value) && value.schema === 1 ? value : {};
}
