import { existsSync, lstatSync } from "node:fs";
import { dirname, join, relative } from "pathe";
import type { Catalogue } from "../model/catalogue-schema.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import { readIfExists } from "../system/disk.ts";
import type { Footprint, InstallPlace } from "./edits.ts";
import { UNKNOWN_HASH } from "./own-files.ts";
import { TOOL_FILES } from "./planning/project-tools.ts";
import { findWorkspacePackages } from "./workspace-packages.ts";

/**
 * What can be recognised as ours without a lock file: hooks that start our launcher, marked blocks
 * and files with our names. Permission rules are left out, since ours look like anyone else's.
 */
export function footprintWithoutLock(place: InstallPlace, catalogue: Catalogue): Footprint {
  const folder = relative(place.root, place.installFolder);
  const fileContains = (name: string, marker: string): boolean =>
    existsSync(join(place.root, name)) &&
    Boolean(readIfExists(join(place.root, name))?.includes(marker));
  // Assume that we created a file that contains only our part, unless it is a symbolic link.
  const mayDelete = (name: string): boolean => !lstatSync(join(place.root, name)).isSymbolicLink();
  const layouts = Object.values(PLATFORMS).flatMap((platform) => {
    const layout = platform.config.layouts[place.scope];
    return layout ? [{ ...layout, platform }] : [];
  });

  const scopeFiles = place.scope === "project" ? Object.keys(TOOL_FILES) : ["ABP.md"];
  const roots = [".", ...(place.scope === "project" ? findWorkspacePackages(place.root) : [])];
  const recipeFiles = layouts.flatMap((layout) =>
    catalogue.recipes
      .filter((recipe) => recipe.platform === layout.platform.id)
      .flatMap((recipe) => Object.keys(recipe.config.files ?? {}))
      .map((name) => join(layout.folder, name)),
  );
  const files = [
    ...["runtime.cjs", "start.cjs", "hook.sh", "hook.ps1", "rules.json", ...scopeFiles].map(
      (name) => join(folder, name),
    ),
    ...recipeFiles.filter(
      (name) => fileContains(name, "abp-recipes") || fileContains(name, ".abp/"),
    ),
  ].map((path) => ({ path, sha256: UNKNOWN_HASH }));
  const blocks = layouts
    .filter(({ instructions }) => fileContains(instructions, "<!-- abp-recipes:"))
    .map(({ instructions: path }) => ({
      path,
      sha256: UNKNOWN_HASH,
      createdFile: mayDelete(path),
    }));
  const settings = layouts
    .flatMap((layout) =>
      roots.map((root) => ({ ...layout, settings: join(root, layout.settings) })),
    )
    .filter((layout) => fileContains(layout.settings, `/${folder}/hook.sh`))
    .map(({ settings: path, platform }) => ({
      path,
      comments: platform.config.settingsAllowComments,
      entries: [],
      containers: mayDelete(path) ? [{ at: [], was: null }] : [],
    }));
  const createdFolders = [...files, ...blocks, ...settings].flatMap(({ path }) =>
    foldersAbove(path),
  );
  return { files, blocks, settings, createdFolders };
}

function foldersAbove(name: string): string[] {
  const folder = dirname(name);
  return folder === "." ? [] : [...foldersAbove(folder), folder];
}
