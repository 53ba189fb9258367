import { homedir } from "node:os";
import { join } from "node:path";

function userFolder(variable: string, fallback: string): string {
  return join(process.env[variable] || join(homedir(), fallback), "abp-recipes");
}

/** Logs, counters and backups: never in the repository. */
export const stateFolder = (): string => userFolder("XDG_STATE_HOME", ".local/state");

/** The feed subscription. */
export const configFolder = (): string => userFolder("XDG_CONFIG_HOME", ".config");

/** Files that can be downloaded again. */
export const cacheFolder = (): string => userFolder("XDG_CACHE_HOME", ".cache");
