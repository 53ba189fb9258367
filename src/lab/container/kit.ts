import { chmodSync, cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { ESM_ON_NODE_20 } from "../../../scripts/bundles.ts";
import { packageFile } from "../../system/package-files.ts";
import { runProgram } from "../../system/programs.ts";

const scratchFolders: string[] = [];
process.once("exit", () => {
  for (const folder of scratchFolders) rmSync(folder, { recursive: true, force: true });
});

/** A folder that the container's user can read, removed when this process exits. */
export function sharedScratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "abp-lab-"));
  chmodSync(folder, 0o755);
  scratchFolders.push(folder);
  return folder;
}

/**
 * Builds the package and the lab's workers into a temporary folder, so later edits do not affect a
 * running lab.
 */
export function buildKit(): string {
  const kit = sharedScratchFolder();
  if (!process.env.ABP_BUILT) {
    const { status } = runProgram("npm", ["run", "--silent", "build"], {
      cwd: packageFile(),
      stdio: ["ignore", 2, 2],
    });
    if (status !== 0) throw new Error("The package could not be built.");
  }
  for (const path of ["package.json", "dist"]) {
    cpSync(packageFile(path), join(kit, path), { recursive: true });
  }
  buildSync({
    ...ESM_ON_NODE_20,
    absWorkingDir: packageFile(),
    entryPoints: {
      worker: "src/lab/container/worker.ts",
      "system-worker": "src/lab/other-systems/worker.ts",
    },
    outdir: kit,
    outExtension: { ".js": ".mjs" },
    minify: true,
  });
  return kit;
}
