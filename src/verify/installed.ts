import { join, resolve } from "node:path";
import { installFolders } from "../install/install-folders.ts";
import type { Locations } from "../install/locations.ts";
import { readLock } from "../install/lock-file.ts";
import { PLATFORM_IDS } from "../model/ids.ts";
import type { Lock } from "../model/lock-schema.ts";
import { SCOPES, type Scope } from "../model/vocabulary.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import { type LoadedPolicy, loadPolicy } from "../policy/load.ts";
import { readIfExists } from "../system/disk.ts";
import { InputError } from "../system/errors.ts";
import { stringAt } from "../system/json.ts";
import { tryReadJson } from "../system/json-file.ts";

/** An install as it is on disk, with the current policy. */
export interface Installed {
  scope: Scope;
  locations: Locations;
  root: string;
  installFolder: string;
  lock: Lock;
  loaded: LoadedPolicy;
}

function readInstalled(scope: Scope, locations: Locations): Installed | undefined {
  const managed = PLATFORM_IDS.filter(
    (id) => PLATFORMS[id].config.managedFolders[locations.os],
  ).slice(0, 1);
  const { root, installFolder } = installFolders(scope, locations, managed);
  const lock = readLock(installFolder);
  if (!lock) return undefined;
  const named = stringAt(tryReadJson(join(installFolder, "rules.json")), "policyFile");
  const live = named ? resolve(installFolder, named) : join(locations.project, "ABP.md");
  const file = scope === "project" || readIfExists(live) ? live : join(installFolder, "ABP.md");
  return { scope, locations, root, installFolder, lock, loaded: loadPolicy(file) };
}

/** The install in `scope` or, without one, the install in the narrowest scope that has one. */
export function findInstalled(scope: Scope | undefined, locations: Locations): Installed {
  for (const each of scope ? [scope] : SCOPES) {
    const installed = readInstalled(each, locations);
    if (installed) return installed;
  }
  throw new InputError(
    `Nothing is installed${scope ? ` in ${scope} scope` : ""}. Run "abp-recipes install" first.`,
  );
}
