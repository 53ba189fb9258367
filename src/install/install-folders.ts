import { join } from "pathe";
import type { Scope } from "../model/vocabulary.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import type { Resolution } from "../resolver/resolution.ts";
import { InputError } from "../system/errors.ts";
import { installFolderFor, type Locations } from "./locations.ts";
import type { Plan } from "./plan.ts";

export type InstallFolders = Pick<Plan, "root" | "installFolder">;

/** Where an install of this scope goes. A managed one lives in its platform's own folder. */
export function installFolders(
  scope: Scope,
  locations: Locations,
  platformIds: Resolution["platform"][],
): InstallFolders {
  if (scope !== "managed") {
    const root = scope === "project" ? locations.project : locations.home;
    return { root, installFolder: installFolderFor(scope, locations) };
  }
  const [root, ...others] = platformIds.map(
    (id) => PLATFORMS[id].config.managedFolders[locations.os],
  );
  if (!root || others.length > 0) {
    throw new InputError(
      "A managed install is for one platform that has a managed scope. Name it.",
    );
  }
  return { root, installFolder: join(root, "abp") };
}
