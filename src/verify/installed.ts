import { join, resolve } from "node:path";
import { InputError } from "../errors.ts";
import { readIfThere } from "../install/disk.ts";
import type { Site } from "../install/locations.ts";
import { type Lock, readLock } from "../install/lock-file.ts";
import { foldersOf } from "../install/planning/make-plan.ts";
import { PLATFORM_IDS } from "../platforms/ids.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import { type LoadedPolicy, loadPolicy } from "../policy/load.ts";
import { stringAt } from "../system/json.ts";
import { SCOPES, type Scope } from "../vocabulary.ts";

/** An install as it is on disk, with the policy as it is now. */
export interface Installed {
  scope: Scope;
  site: Site;
  root: string;
  installFolder: string;
  lock: Lock;
  loaded: LoadedPolicy;
}

/** The JSON in a file, or undefined where it is missing or does not parse. */
export function jsonIn(file: string): unknown {
  try {
    return JSON.parse(readIfThere(file)?.toString() ?? "");
  } catch {
    return undefined;
  }
}

function installedIn(scope: Scope, site: Site): Installed | undefined {
  const managed = PLATFORM_IDS.filter((id) => PLATFORMS[id].managedFolders[site.os]).slice(0, 1);
  const { root, installFolder } = foldersOf(scope, site, managed);
  const lock = readLock(installFolder);
  if (!lock) return undefined;
  const named = stringAt(jsonIn(join(installFolder, "rules.json")), "policyFile");
  const live = named ? resolve(installFolder, named) : join(site.project, "ABP.md");
  const file = scope === "project" || readIfThere(live) ? live : join(installFolder, "ABP.md");
  return { scope, site, root, installFolder, lock, loaded: loadPolicy(file) };
}

/** The install of a scope or, with none named, the narrowest that there is. */
export function findInstalled(scope: Scope | undefined, site: Site): Installed {
  for (const each of scope ? [scope] : SCOPES) {
    const installed = installedIn(each, site);
    if (installed) return installed;
  }
  throw new InputError(
    `Nothing is installed${scope ? ` in ${scope} scope` : ""}. Run "abp-recipes install" first.`,
  );
}
