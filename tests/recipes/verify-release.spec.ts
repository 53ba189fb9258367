import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { expect, test } from "@playwright/test";
import { DRIVERS } from "../../src/harness/drivers.ts";
import { fetchRelease } from "../../src/harness/releases/cache.ts";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { PLATFORMS } from "../../src/platforms/platforms.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { packageFile } from "../../src/system/package-files.ts";
import { FORCE_PUSH } from "./verify-after.ts";

const catalogue = compileCatalogue();

for (const { id, flag, config } of Object.values(PLATFORMS)) {
  test(`verify --${flag} VERSION proves the rules with no CLI on PATH`, async () => {
    const version = findPlatform(catalogue, id).measured.at(-1);
    const release = await fetchRelease(DRIVERS[id].packageSpec(version));
    const home = mkdtempSync(join(tmpdir(), "abp-release-"));
    const [project, cache] = [join(home, "project"), join(home, ".cache/abp-recipes/releases")];
    for (const folder of [project, cache]) mkdirSync(folder, { recursive: true });
    writeFileSync(join(project, "ABP.md"), FORCE_PUSH);
    symlinkSync(release, join(cache, basename(release)));
    symlinkSync(process.execPath, join(home, "node"));

    // The outer sandbox keeps the CLI from the network and from this machine's settings.
    const managed = config.managedFolders.linux;
    const masks = managed && existsSync(managed) ? ["--tmpfs", managed] : [];
    const outer = ["--unshare-net", "--dev-bind", "/", "/", ...masks];
    const abp = (...args) =>
      spawnSync("bwrap", [...outer, process.execPath, packageFile("dist", "cli.cjs"), ...args], {
        cwd: project,
        env: { HOME: home, PATH: `${home}:/usr/bin:/bin` },
        encoding: "utf8",
      });
    try {
      expect(abp("install", `--${flag}`, version, "--yes").status).toBe(0);
      const { status, stdout, stderr } = abp("verify", `--${flag}`, version);
      expect(stdout, stderr).toContain(`${version}, project scope`);
      expect(stdout).toMatch(/^in view +rule 1:.*^held +rule 2:/ms);
      expect(status).toBe(0);
    } finally {
      rmSync(home, { recursive: true, force: true });
    }
  });
}
