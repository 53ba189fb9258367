import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { packageFile } from "../../src/system/package-files.ts";
import { scratch } from "../support/scratch.ts";

// npm runs on the machine's Node, which may be the oldest that the package supports.
const NODE = process.env.npm_node_execpath ?? process.execPath;

test("the packed package works alone, as a command and as a library", () => {
  const { folder, project, run } = scratch();
  const installed = join(project, "node_modules", "abp-recipes");
  mkdirSync(installed, { recursive: true });
  execFileSync("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", folder], {
    cwd: packageFile(),
  });
  const tarball = join(folder, `${manifest.name}-${manifest.version}.tgz`);
  execFileSync("tar", ["-xzf", tarball, "-C", installed, "--strip-components=1"]);

  const cli = run(NODE, [
    join(installed, manifest.bin["abp-recipes"]),
    "resolve",
    "--claude",
    "2.1.295",
  ]);
  expect(cli).toMatchObject({ status: 0, stdout: expect.stringContaining("strict-gate") });

  const script = `import { builtInCatalogue, resolve } from "abp-recipes";
    const target = { platform: "claude-code", version: "2.1.294" };
    console.log(resolve(builtInCatalogue(), target, [{ kind: "forbid-command" }]).choices[0].recipe);`;
  expect(run(NODE, ["--input-type=module", "-e", script]).stdout).toBe("claude-code/shims\n");
  expect(existsSync(join(installed, manifest.exports["."].types))).toBe(true);

  const notices = readFileSync(join(installed, "dist/THIRD-PARTY-NOTICES.txt"), "utf8");
  for (const name of ["unbash", "picomatch", "pathe", "commander"]) {
    expect(notices).toMatch(new RegExp(`^${name} [\\d.]+ \\(\\w+\\)\n\n[^]{0,80}Copyright`, "m"));
  }
});

test("the lock file names no download address", () => {
  expect(readFileSync(packageFile("package-lock.json"), "utf8")).not.toContain('"resolved"');
});
