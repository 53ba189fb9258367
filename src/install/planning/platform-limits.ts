import type { CataloguePlatform } from "../../model/catalogue-schema.ts";
import type { Config } from "../../model/recipe-schema.ts";
import { behaviourValues } from "../../resolver/behaviour.ts";
import { newerThan } from "../../resolver/versions.ts";
import { eventsIn } from "./hook-groups.ts";

/**
 * The lowest cap on hook output in this or any later version, since the CLI may be upgraded later.
 */
export function outputCapFrom(platform: CataloguePlatform, version: string): number | null {
  const later = newerThan(platform.measured, version);
  const caps = [version, ...later]
    .flatMap((release) => behaviourValues(platform, "output-cap", release))
    .filter((cap) => typeof cap === "number");
  return caps.length > 0 ? Math.min(...caps) : null;
}

/**
 * An event in the config that this version may reject. On many releases that disables every hook.
 */
export function findRejectedEvent(
  platform: CataloguePlatform,
  version: string,
  config: Config,
): string | undefined {
  const lists = behaviourValues(platform, "events", version).filter((list) => Array.isArray(list));
  return eventsIn(config).find((event) => lists.some((list) => !list.includes(event)));
}

/** Whether a version is known to start a hook that has `args` without a shell. */
export function acceptsExecForm(platform: CataloguePlatform, version: string): boolean {
  const values = behaviourValues(platform, "args-is-ignored", version);
  return values.length > 0 && values.every((isIgnored) => isIgnored === false);
}
