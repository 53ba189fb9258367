import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loopbackServer } from "../support/loopback.ts";
import { CLI, scratch } from "../support/scratch.ts";

const VERSIONS = ["9.0.0", "9.0.1", "9.1.0", "9.2.0"];
const LATEST = "9.1.0";

/** An installed project, and a registry whose releases only print their version and exit. */
async function withRegistry({ isTampered = false } = {}) {
  const box = scratch({ "ABP.md": "- Be kind.\n" });
  expect(box.abp(["install", "--claude", "latest", "--yes"]).status).toBe(0);
  const tarballs = new Map();
  for (const version of VERSIONS) {
    const manifest = {
      name: "stand-in",
      version,
      scripts: { postinstall: "exit 1", prepack: "exit 1" },
    };
    box.write("../package/package.json", JSON.stringify(manifest));
    box.write("../package/claude", `#!/bin/sh\necho "stand-in ${version}" >&2\nexit 1\n`, 0o755);
    box.run("tar", ["-czf", "release.tgz", "package"], { cwd: box.folder });
    tarballs.set(version, readFileSync(join(box.folder, "release.tgz")));
  }
  const requests = [];
  const origin = await loopbackServer(({ url }, response) => {
    const name = decodeURIComponent(url.slice(1));
    requests.push(name);
    if (name.endsWith(".tgz"))
      return response.end(tarballs.get(isTampered ? VERSIONS[0] : name.slice(0, -4)));
    const versions = VERSIONS.map((version) => {
      const integrity = `sha512-${createHash("sha512").update(tarballs.get(version)).digest("base64")}`;
      return [version, { name, version, dist: { integrity, tarball: `${origin}/${version}.tgz` } }];
    });
    response.setHeader("content-type", "application/json");
    response.end(
      JSON.stringify({
        name,
        "dist-tags": { latest: LATEST },
        versions: Object.fromEntries(versions),
      }),
    );
  });
  const env = {
    ...box.env,
    npm_config_registry: origin,
    npm_config_update_notifier: "false",
    npm_config_fetch_retries: "0",
  };
  // Not `box.abp`, which would block the registry that runs in this process.
  const verify = (...args) =>
    new Promise((resolve) => {
      execFile(
        process.execPath,
        [CLI, "verify", ...args],
        { cwd: box.project, env },
        (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
    });
  return { ...box, verify, requests };
}

test.each([
  ["9.0.0", "9.0.0"],
  ["latest", LATEST],
  ["~9.0.0", "9.0.1"],
])("--claude %s runs %s from the registry, and not the CLI on PATH", async (asked, version) => {
  const { verify, requests, write, bin } = await withRegistry();
  write(join(bin, "claude"), "#!/bin/sh\necho '2.1.100 (Claude Code)'\n", 0o755);
  const { status, stdout, stderr } = await verify(
    "--claude",
    asked,
    "--json",
    "--scope",
    "project",
  );
  expect(stderr).toContain(`stand-in ${version}`);
  expect(JSON.parse(stdout).targets).toMatchObject([{ platform: "claude-code", version }]);
  expect(status).toBe(1);

  requests.length = 0;
  expect((await verify("--claude", version)).stderr).toContain(`stand-in ${version}`);
  expect(requests).toEqual([]);
});

test("a download that does not match its published hash is neither run nor kept", async () => {
  const { verify, home } = await withRegistry({ isTampered: true });
  const { status, stderr } = await verify("--claude", LATEST);
  expect(stderr).toMatch(/error: .*integrity/is);
  expect(status).toBe(2);
  expect(readdirSync(join(home, ".cache/abp-recipes/releases"))).toEqual([]);
});

test("a release that cannot be verified is bad input", async () => {
  const { verify } = await withRegistry();
  for (const [args, message] of [
    [["--claude", "8.0.0"], /Could not fetch \S+@8\.0\.0\. .*No match found for version 8\.0\.0/],
    [["--claude", "^8"], 'No release of Claude Code is in the range "^8".'],
    [["--claude", "file:.."], '"file:.." is not a version of Claude Code.'],
    [
      ["--codex", "latest"],
      'Nothing is installed for Codex. Run "abp-recipes install --codex latest" first.',
    ],
    [[], "none is on PATH (claude). To fetch one, name it: --claude latest"],
  ]) {
    const { status, stderr } = await verify(...args);
    expect(stderr).toMatch(message);
    expect(status).toBe(2);
  }
});
