import { existsSync, lstatSync } from "node:fs";
import { dirname, join, relative } from "pathe";
import type { Catalogue } from "../model/catalogue-schema.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import { readIfThere } from "../system/disk.ts";
import type { Footprint, InstallPlace } from "./edits.ts";
import { UNKNOWN_HASH } from "./own-files.ts";

/**
 * What can be told to be ours with no lock file: hooks that start our launcher, marked blocks and
 * files with our names. A permission rule looks like anybody's, so it is not among them.
 */
export function footprintWithoutLock(place: InstallPlace, catalogue: Catalogue): Footprint {
  const folder = relative(place.root, place.installFolder);
  const holds = (name: string, mark: string): boolean =>
    existsSync(join(place.root, name)) &&
    Boolean(readIfThere(join(place.root, name))?.includes(mark));
  // A file that held nothing but our part is taken to be of our making, unless a link needs it.
  const mayDelete = (name: string): boolean => !lstatSync(join(place.root, name)).isSymbolicLink();
  const layouts = Object.values(PLATFORMS).flatMap((platform) => {
    const layout = platform.config.layouts[place.scope];
    return layout ? [{ ...layout, platform }] : [];
  });

  const policyCopy = place.scope === "project" ? ".gitattributes" : "ABP.md";
  const recipeFiles = layouts.flatMap((layout) =>
    catalogue.recipes
      .filter((recipe) => recipe.platform === layout.platform.id)
      .flatMap((recipe) => Object.keys(recipe.config.files ?? {}))
      .map((name) => join(layout.folder, name)),
  );
  const files = [
    ...["runtime.cjs", "hook.sh", "rules.json", policyCopy].map((name) => join(folder, name)),
    ...recipeFiles.filter((name) => holds(name, "abp-recipes") || holds(name, ".abp/")),
  ].map((path) => ({ path, sha256: UNKNOWN_HASH }));
  const blocks = layouts
    .filter(({ instructions }) => holds(instructions, "<!-- abp-recipes:"))
    .map(({ instructions: path }) => ({
      path,
      sha256: UNKNOWN_HASH,
      createdFile: mayDelete(path),
    }));
  const settings = layouts
    .filter((layout) => holds(layout.settings, `/${folder}/hook.sh`))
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
