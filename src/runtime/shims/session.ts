import { basename, join } from "node:path";
import { isObject } from "../../system/json.ts";
import { tryReadJson } from "../../system/json-file.ts";
import { gatesFolder, sessionFile } from "../gates/state-paths.ts";
import type { HookContext } from "../hook-context.ts";

/** What a shim needs to know of its session, since no CLI hands it an input. */
export interface ShimSession {
  schema: 1;
  session: string;
  transcript?: string;
  projectRoot: string;
  /** The file through which the agent's shell gets the shims. */
  startFile: string;
  /** Changes when the shims must be written again. */
  stamp: string;
  programs: string[];
}

export const allShimsFolder = (): string => join(gatesFolder(), "shims");

/** The folder of one install's shims in one session. */
export function shimsFolder({ input, compiled }: HookContext): string {
  return join(allShimsFolder(), basename(sessionFile(input.session, compiled.scope)));
}

export const sessionPath = (folder: string): string => join(folder, "session.json");

/** Undefined where the session's shell was given no shims. */
export function readShimSession(folder: string): ShimSession | undefined {
  const stored: unknown = tryReadJson(sessionPath(folder));
  return isObject(stored) && stored.schema === 1 ? (stored as object as ShimSession) : undefined;
}
