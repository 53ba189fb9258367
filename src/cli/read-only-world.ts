import { join } from "node:path";
import { currentLocations, installFolderFor } from "../install/locations.ts";
import type { World } from "../kinds/gate/world.ts";
import { FRESH_MINUTES } from "../kinds/write-first/decision.ts";
import type { CompiledRules } from "../model/compiled-rules.ts";
import { PLATFORM_IDS, type PlatformId } from "../model/ids.ts";
import { ADAPTERS } from "../platforms/adapters.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import { diskWorld } from "../runtime/gates/disk-world.ts";
import { tryReadJson } from "../system/json-file.ts";

/** Whether an install masks shell output. With no install, the default one is assumed to. */
function masksSecrets(targets: CompiledRules["targets"] | undefined): boolean {
  const masks = (id: PlatformId): boolean =>
    Boolean(targets?.[id]?.serves.mask && ADAPTERS[id].wire.maskedTools);
  return targets === undefined || PLATFORM_IDS.some(masks);
}

/** Makes worlds of the current project in which nothing can be run, one for each call. */
export function readOnlyWorlds(policyFile: string): () => World {
  const locations = currentLocations();
  const installFolder = installFolderFor("project", locations);
  const settings = Object.values(PLATFORMS).flatMap(({ config }) => config.guardedPaths);
  const { targets } = (tryReadJson(join(installFolder, "rules.json")) ??
    {}) as Partial<CompiledRules>;
  const shimmed = Object.values(targets ?? {}).flatMap(({ serves }) => serves.shims ?? []);
  const given = {
    projectRoot: locations.project,
    home: locations.home,
    masksSecrets: masksSecrets(targets),
    policyPaths: [policyFile, installFolder, ...settings],
    freshAfter: async () => Date.now() - FRESH_MINUTES * 60_000,
  };
  return () => ({
    ...diskWorld(given),
    reachesShim: async ({ id }, { word }) => shimmed.includes(id) && !word.includes("/"),
  });
}
