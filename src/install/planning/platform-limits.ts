import type { CataloguePlatform } from "../../model/catalogue-schema.ts";
import type { Config } from "../../model/recipe-schema.ts";
import { behaviourOn } from "../../resolver/behaviour.ts";
import { newerThan } from "../../resolver/versions.ts";
import { eventsIn } from "./hook-groups.ts";

/** The tightest cap on a hook's output from this version on: an install outlives an upgrade. */
export function outputCapFrom(platform: CataloguePlatform, version: string): number | null {
  const later = newerThan(platform.measured, version);
  const caps = [version, ...later]
    .flatMap((release) => behaviourOn(platform, "output-cap", release))
    .filter((cap) => typeof cap === "number");
  return caps.length > 0 ? Math.min(...caps) : null;
}

/** An event of the config that a version may not accept. On many releases that voids every hook. */
export function rejectedEvent(
  platform: CataloguePlatform,
  version: string,
  config: Config,
): string | undefined {
  const lists = behaviourOn(platform, "events", version).filter((list) => Array.isArray(list));
  return eventsIn(config).find((event) => lists.some((list) => !list.includes(event)));
}
