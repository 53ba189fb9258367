import { lstatSync, readdirSync } from "node:fs";
import { chooseProbe, type Folding, foldPath, toFolding } from "../../kinds/gate/files/folding.ts";
import { memoize } from "../../system/memoize.ts";
import { isWithin, parentAndName } from "../../system/paths.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";

export interface DiskNames {
  folding(path: string): Folding;
  /** A path in the project with its names spelled as their folders list them. */
  listedSpelling(path: string): string;
}

/** What the disk says of names, for one call. The project and the home are each taken to be on one file system. */
export function diskNames(projectRoot: string, home: string): DiskNames {
  const list = memoize((folder) => tryOrUndefined(() => readdirSync(folder)) ?? []);
  const askFolder: (folder: string) => Folding = memoize((folder) => {
    const probe = chooseProbe(list(folder));
    const [parent] = parentAndName(folder);
    if (!probe) return parent === folder ? "none" : askFolder(parent);
    const finds = (name: string): boolean =>
      Boolean(tryOrUndefined(() => lstatSync(`${folder}/${name}`, { throwIfNoEntry: false })));
    return toFolding(
      finds(probe.inOtherCase),
      probe.inOtherForm ? finds(probe.inOtherForm) : undefined,
    );
  });
  const fold = (text: string): string => foldPath(text, askFolder(projectRoot));
  const byFoldedName = memoize((folder) => new Map(list(folder).map((name) => [fold(name), name])));

  return {
    folding: (path) => askFolder([projectRoot, home].find((top) => isWithin(top, path)) ?? path),
    // On macOS and Windows `realpath` has done this. On Linux it does not, for exFAT or a drive of WSL.
    listedSpelling(path) {
      if (askFolder(projectRoot) === "none" || !isWithin(fold(projectRoot), fold(path)))
        return path;
      const names = path.split("/").slice(projectRoot.replace(/\/$/, "").split("/").length);
      return names.reduce(
        (folder, name) =>
          `${folder.replace(/\/$/, "")}/${byFoldedName(folder).get(fold(name)) ?? name}`,
        projectRoot,
      );
    },
  };
}
