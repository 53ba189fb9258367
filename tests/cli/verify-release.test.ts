import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mockRegistry } from "../support/registry.ts";
import { CLI, scratch } from "../support/scratch.ts";

const VERSIONS = ["9.0.0", "9.0.1", "9.1.0", "9.2.0"];
const LATEST = "9.1.0";

/** An installed project, and a registry whose releases only print their version and exit. */
async function withRegistry({ isTampered = false } = {}) {
  const box = scratch({ "ABP.md": "- Be kind.\n" });
  expect(box.abp(["install", "--claude", "latest", "--yes"]).status).toBe(0);
  const { env, requests } = await mockRegistry(box, {
    versions: VERSIONS,
    latest: LATEST,
    isTampered,
  });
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
