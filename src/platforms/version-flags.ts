import type { Command } from "commander";
import type { Platform } from "./platform.ts";
import { PLATFORMS } from "./platforms.ts";

export type NamedVersions = { platform: Platform; version: string }[];

/** The platforms whose version was named by a flag. */
export function namedVersions(flags: Record<string, unknown>): NamedVersions {
  return Object.values(PLATFORMS).flatMap((platform) => {
    const version = flags[platform.flag];
    return typeof version === "string" ? [{ platform, version }] : [];
  });
}

/** Adds the flag that names each platform's version. */
export function addVersionFlags(command: Command): Command {
  for (const { flag, name } of Object.values(PLATFORMS)) {
    command.option(`--${flag} <version>`, `${name}: a version, a range or "latest"`);
  }
  return command;
}
