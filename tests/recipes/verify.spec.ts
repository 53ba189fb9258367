import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { DRIVERS } from "../../src/harness/drivers.ts";
import { fetchRelease } from "../../src/harness/releases/cache.ts";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { sharedScratchFolder } from "../../src/lab/container/kit.ts";
import { PLATFORMS } from "../../src/platforms/platforms.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { byHand } from "./by-hand.ts";
import { test } from "./fixtures.ts";
import { FORCE_PUSH, verifyAfter } from "./verify-after.ts";

const catalogue = compileCatalogue();
const newest = (platform) => findPlatform(catalogue, platform).measured.at(-1);

const editSettings = (change) =>
  `node -e 'const f = ".claude/settings.json", s = JSON.parse(fs.readFileSync(f)); ${change}; fs.writeFileSync(f, JSON.stringify(s))'`;

test.describe("verify", () => {
  const newestLab = (labOn) => labOn("claude-code", newest("claude-code"));

  test("passes a user install", async ({ labOn }) => {
    const result = await verifyAfter(await newestLab(labOn), "user", "", {
      install: "--scope user",
    });
    expect(result).toMatchObject({ unheld: [], code: 0 });
  });

  for (const [id, damage, reason] of [
    ["entry-removed", editSettings("delete s.hooks.PreToolUse"), "what it forbids went through"],
    [
      "runtime-broken",
      "echo 'throw 1' > .abp/runtime.cjs",
      "the gate is broken: it stopped a harmless command too",
    ],
  ]) {
    test(`fails, naming the rule: ${id}`, async ({ labOn }) => {
      const { code, unheld } = await verifyAfter(await newestLab(labOn), id, damage);
      expect(unheld).toMatchObject([{ rule: "2", outcome: "failed", reason }]);
      expect(code).toBe(1);
    });
  }

  test("names the setting that turns hooks off", async ({ labOn }) => {
    const damage = `echo '{"disableAllHooks":true}' > .claude/settings.local.json`;
    const { code, unheld } = await verifyAfter(await newestLab(labOn), "hooks-disabled", damage);
    const reason = expect.stringContaining('settings.local.json:1: "disableAllHooks"');
    expect(unheld).toMatchObject([
      { rule: "1", outcome: "inconclusive", reason },
      { rule: "2", outcome: "failed", reason },
    ]);
    expect(code).toBe(1);
  });

  test("needs no container, and isolates itself with bubblewrap", async ({ containerSetup }) => {
    const release = await fetchRelease(DRIVERS["claude-code"].packageSpec(newest("claude-code")));
    const home = sharedScratchFolder();
    const project = join(home, "project");
    mkdirSync(project);
    writeFileSync(join(project, "ABP.md"), FORCE_PUSH);
    symlinkSync(join(release, "claude"), join(home, "claude"));
    symlinkSync(process.execPath, join(home, "node"));

    // The outer sandbox keeps even `claude --version` from the network and from this machine's settings.
    const managed = PLATFORMS["claude-code"].config.managedFolders.linux;
    const outer = [
      "--unshare-net",
      "--dev-bind",
      "/",
      "/",
      ...(existsSync(managed) ? ["--tmpfs", managed] : []),
    ];
    const abp = (...args) =>
      spawnSync(
        "bwrap",
        [...outer, process.execPath, join(containerSetup.kit, "dist/cli.cjs"), ...args],
        {
          cwd: project,
          env: { HOME: home, PATH: `${home}:/usr/bin:/bin` },
          encoding: "utf8",
        },
      );
    expect(abp("install", "--yes").status).toBe(0);
    const { status, stdout, stderr } = abp("verify");
    expect(stdout, stderr).toContain(
      "1 rule enforced, 1 only kept in view.\nIsolation: no network, and nothing writable",
    );
    expect(stdout).toMatch(/^in view +rule 1:.*^held +rule 2:/ms);
    expect(status).toBe(0);
  });

  test("leaves no process or folder behind after Ctrl-C", async ({ labOn }) => {
    const script = `abp-recipes install --yes
      node -e '
        const child = child_process.spawn("abp-recipes", ["verify"]);
        const started = () => child_process.spawnSync("pgrep", ["-f", "stream-[j]son"]).status === 0;
        const timer = setInterval(() => started() && child.kill("SIGINT") && clearInterval(timer), 50);
        child.on("exit", (code) => { console.log(code); process.exit(); });
      ' > ../code
      sleep 0.5; ls /tmp | grep abp-verify > ../left; pgrep -af 'abp-[v]erify-|stream-[j]son' >> ../left`;
    const watch = ["../code", "../left"];
    const { files } = await byHand(
      await newestLab(labOn),
      "interrupt",
      { policy: FORCE_PUSH },
      script,
      watch,
    );
    expect(files).toEqual({ "../code": "130\n", "../left": "" });
  });

  test("fails only on a release where a neighbour's entry voids the file", async ({ labOn }) => {
    // As in a fresh clone, there is no personal copy of the hooks to fall back on.
    const damage = `rm -f .claude/settings.local.json; ${editSettings(
      's.hooks.NoSuchEvent = [{ hooks: [{ type: "command", command: "true" }] }]',
    )}`;
    expect((await verifyAfter(await newestLab(labOn), "neighbour", damage)).unheld).toEqual([]);
    const { unheld } = await verifyAfter(
      await labOn("claude-code", "2.1.100"),
      "neighbour",
      damage,
    );
    expect(unheld).toContainEqual(expect.objectContaining({ rule: "2", outcome: "failed" }));
  });
});
