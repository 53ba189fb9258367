import { isAbsolute, join, relative } from "pathe";
import type { Catalogue } from "../../model/catalogue-schema.ts";
import type { Policy } from "../../model/policy.ts";
import type { Scope } from "../../model/vocabulary.ts";
import type { Choice, Resolution } from "../../resolver/resolution.ts";
import { InputError } from "../../system/errors.ts";
import type { InstallFolders } from "../install-folders.ts";
import type { Locations } from "../locations.ts";
import type { InstalledChoice } from "../plan.ts";
import type { ProjectStyle } from "../project-style.ts";
import type { Assets } from "./assets.ts";

export type PlanChoice = Pick<Choice, keyof InstalledChoice | "config">;

/** The fields of a resolution that planning needs. */
export type PlanResolution = Pick<Resolution, "platform" | "version"> & { choices: PlanChoice[] };

export interface PlanRequest {
  scope: Scope;
  locations: Locations;
  /** `file` is absolute. */
  loaded: { policy: Policy; bytes: Uint8Array; file: string };
  resolutions: PlanResolution[];
  catalogue: Catalogue;
  assets: Assets;
  /** In project scope: the folders of the workspace's packages, from the project's root. */
  packages?: string[];
  /** In project scope. */
  style?: ProjectStyle;
  /** Overrides the hook timeout, so that the lab need not wait out a hang. */
  timeoutSeconds?: number;
  /** Overrides the second reader's deadline, for the same reason. */
  readerSeconds?: number;
  /** The Node that a managed launcher starts, absolute. See `chooseManagedNode`. */
  node?: string;
}

/** The policy's path as written in hooks and instruction files. It is relative in project scope. */
export function livePolicyPath(
  { scope, locations, loaded }: PlanRequest,
  folders: InstallFolders,
): string {
  if (scope === "managed") return join(folders.installFolder, "ABP.md");
  if (scope === "user") return loaded.file;
  const path = relative(locations.project, loaded.file);
  if (path.startsWith("../") || isAbsolute(path)) {
    throw new InputError(
      "A project install is committed, so its policy must be in the project. Move it there, or use --scope user.",
      { file: loaded.file },
    );
  }
  return path;
}
