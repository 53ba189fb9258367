import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function findPackageRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "package.json")) && dirname(folder) !== folder) {
    folder = dirname(folder);
  }
  return folder;
}

/** A path in this package, whether the caller runs from `src/` or from the bundle. */
export function packageFile(...segments: string[]): string {
  return join(findPackageRoot(), ...segments);
}
