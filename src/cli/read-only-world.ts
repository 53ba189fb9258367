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

/** Whether the folder holds an install in which no shell output is masked. */
function lacksMasking(installFolder: string): boolean {
  const compiled = tryReadJson(join(installFolder, "rules.json")) as CompiledRules | undefined;
  const targets = compiled?.targets;
  const masks = (id: PlatformId): boolean =>
    Boolean(targets?.[id]?.serves.mask && ADAPTERS[id].wire.maskedTools);
  return targets !== undefined && !PLATFORM_IDS.some(masks);
}

/** Makes worlds of the current project in which nothing can be run, one for each call. */
export function readOnlyWorlds(policyFile: string): () => World {
  const locations = currentLocations();
  const installFolder = installFolderFor("project", locations);
  const settings = Object.values(PLATFORMS).flatMap(({ config }) => config.guardedPaths);
  const given = {
    projectRoot: locations.project,
    home: locations.home,
    masksSecrets: !lacksMasking(installFolder),
    policyPaths: [policyFile, installFolder, ...settings],
    freshAfter: async () => Date.now() - FRESH_MINUTES * 60_000,
  };
  return () => diskWorld(given);
}
