import { execFile } from "node:child_process";
import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { fetchRelease } from "../../src/harness/releases/cache.ts";
import { publishedReleases, viewField } from "../../src/harness/releases/registry.ts";
import { packageFile } from "../../src/system/package-files.ts";
import { mockRegistry } from "../support/registry.ts";
import { scratch } from "../support/scratch.ts";

/** The script of a major version of npm, which is fetched on first use. */
async function npmScript(major) {
  return join(await fetchRelease(`npm@${{ 10: "10.9.4", 12: "12.2.3" }[major]}`), "bin/npm-cli.js");
}

test.each([10, 12])("a release is listed and fetched under npm %i", async (major) => {
  const script = await npmScript(major);
  const box = scratch();
  box.write(
    join(box.bin, "npm"),
    `#!/bin/sh\nexec "${process.execPath}" "${script}" "$@"\n`,
    0o755,
  );
  const registry = await mockRegistry(box, { versions: ["9.0.0"], latest: "9.0.0" });
  onTestFinished(() => vi.unstubAllEnvs());
  const env = { ...registry.env, XDG_CACHE_HOME: join(box.home, "cache") };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);

  expect(box.run("npm", ["--version"]).stdout).toMatch(`${major}.`);
  expect(await publishedReleases("stand-in")).toEqual(["9.0.0"]);
  expect(await viewField("stand-in", "version")).toBe("9.0.0");
  expect(existsSync(join(await fetchRelease("stand-in@9.0.0"), "claude"))).toBe(true);
  await expect(fetchRelease("stand-in@8.0.0")).rejects.toThrow(
    /^Could not fetch stand-in@8\.0\.0\. npm view failed: No match found/,
  );
});

test("watch reports each release that it cannot fetch, and goes on to the next", async () => {
  const box = scratch();
  for (const name of ["package.json", "src", "scripts", "recipes", "packs"])
    cpSync(packageFile(name), join(box.project, name), { recursive: true });
  symlinkSync(packageFile("node_modules"), join(box.project, "node_modules"));
  const versions = ["9.0.0", "9.0.1"];
  const { env } = await mockRegistry(box, { versions, latest: "9.0.1", isTampered: true });

  const { stdout } = await promisify(execFile)(process.execPath, ["src/lab/main.ts", "watch"], {
    cwd: box.project,
    env,
  });
  expect(stdout).toMatch(/^\*\*Not measured\*\*\n\n- Could not fetch @anthropic-ai\S+@9\.0\.1\. /);
  expect(stdout).toContain("- Could not fetch @google/gemini-cli@9.0.1. ");
  expect(stdout).not.toContain("Nothing changed");
  expect(readFileSync(join(box.project, "evidence/codex.releases.txt"), "utf8")).toMatch("9.0.1");
});
