import {
  chmodSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { applyPlan, previewPlan, removeInstall } from "../../../src/install/apply.ts";
import { findDrift } from "../../../src/install/drift.ts";
import { readLock } from "../../../src/install/lock-file.ts";
import { deny, hook, readTree, SETTINGS, sandbox } from "./sandbox.ts";

const THEIRS = { [SETTINGS]: '{\n\t"model": "x"\n}', "CLAUDE.md": "# Notes\r\n\r\nBe kind." };

describe("install and uninstall", () => {
  test.each([
    ["an empty project", {}],
    ["a project with files of its own", THEIRS],
    ["empty files", { [SETTINGS]: "", "CLAUDE.md": "" }],
    ["a file that ends in blank lines", { "CLAUDE.md": "\ufeffa\n\n\n" }],
  ])("leave %s as it was, and a second install changes nothing", (_, files) => {
    const box = sandbox(files);
    const before = box.tree();
    expect(previewPlan(box.plan()).edits).not.toEqual([]);
    expect(box.tree()).toEqual(before);

    applyPlan(box.plan());
    expect(box.settings().permissions.deny).toEqual(["Read(.env)"]);
    expect(box.read("CLAUDE.md")).toContain("@ABP.md");
    expect(applyPlan(box.plan()).edits).toEqual([]);
    removeInstall(box.place);
    expect(box.tree()).toEqual(before);
  });

  test("keep what others added in between", () => {
    const box = sandbox();
    applyPlan(box.plan());
    box.editSettings((settings) => settings.permissions.deny.push("Bash(rm:*)"));
    box.write("CLAUDE.md", `Above.\n\n${box.read("CLAUDE.md")}\nBelow.\n`);
    box.write(".claude/commands/mine.md", "Mine.");
    removeInstall(box.place);
    expect(box.settings()).toEqual({ permissions: { deny: ["Bash(rm:*)"] } });
    expect(box.read("CLAUDE.md")).toBe("Above.\n\nBelow.\n");
    expect(readdirSync(box.path(".claude/commands"))).toEqual(["mine.md"]);
  });

  test("restore the former bytes in a clone that has no backup", () => {
    const first = sandbox(THEIRS);
    const before = first.tree();
    applyPlan(first.plan());
    const clone = sandbox();
    cpSync(first.place.root, clone.place.root, { recursive: true });
    expect(applyPlan(clone.plan()).edits).toEqual([]);
    removeInstall(clone.place);
    expect(clone.tree()).toEqual(before);
  });

  test("restore the former bytes from the spare lock when lock.json was deleted", () => {
    const box = sandbox(THEIRS);
    const before = box.tree();
    applyPlan(box.plan());
    rmSync(box.path(".abp/lock.json"));
    removeInstall(box.place);
    expect(box.tree()).toEqual(before);
  });

  test("keep a file's mode, and a private backup outside the project", () => {
    const box = sandbox(THEIRS);
    chmodSync(box.path(SETTINGS), 0o640);
    const { backup } = applyPlan(box.plan());
    expect(statSync(box.path(SETTINGS)).mode & 0o777).toBe(0o640);
    expect(backup.startsWith(box.state)).toBe(true);
    expect(readFileSync(join(backup, SETTINGS), "utf8")).toBe(THEIRS[SETTINGS]);
    expect(statSync(backup).mode & 0o077).toBe(0);
  });
});

test("a reinstall removes our stale entries, blocks, files and folders", () => {
  const [box, fresh] = [sandbox(THEIRS), sandbox(THEIRS)];
  const next = { entries: [hook("stop")], blocks: {}, own: {} };
  applyPlan(box.plan());
  applyPlan(box.plan(next));
  applyPlan(fresh.plan(next));
  expect(box.tree()).toEqual(fresh.tree());
});

describe("links", () => {
  test.each([
    ["there", { "AGENTS.md": "Rules.\n" }],
    ["dangling", {}],
  ])("two blocks that reach one file both survive: %s", (_, files) => {
    const box = sandbox(files);
    symlinkSync("AGENTS.md", box.path("CLAUDE.md"));
    const before = box.tree();
    const blocks = { "CLAUDE.md": "For one.", "AGENTS.md": "For the other." };
    applyPlan(box.plan({ blocks }));
    expect(box.tree()["CLAUDE.md"]).toBe("link to AGENTS.md");
    expect(box.read("AGENTS.md")).toMatch(/For one\..*For the other\./s);
    expect(applyPlan(box.plan({ blocks })).edits).toEqual([]);
    removeInstall(box.place);
    expect(box.tree()).toEqual(before);
  });

  test("a linked settings folder is written through", () => {
    const box = sandbox({ "dotfiles/settings.json": "{}\n" });
    symlinkSync("dotfiles", box.path(".claude"));
    const before = box.tree();
    applyPlan(box.plan());
    expect(box.read("dotfiles/settings.json")).toContain("Read(.env)");
    removeInstall(box.place);
    expect(box.tree()).toEqual(before);
  });

  test("a loop is refused", () => {
    const box = sandbox();
    symlinkSync("CLAUDE.md", box.path("CLAUDE.md"));
    expect(() => applyPlan(box.plan())).toThrow("CLAUDE.md: This link leads back to itself.");
  });
});

describe("nothing is written", () => {
  const lock = (fields) => ({
    ".abp/lock.json": JSON.stringify({
      ...{ schema: 1, scope: "project", policyHash: "", targets: [], files: [], blocks: [] },
      ...{ settings: [], createdFolders: [], ...fields },
    }),
  });
  test.each([
    [{ [SETTINGS]: '{\n"a": 1 // x\n}' }, "settings.json:2: This is not valid JSON (a comment)."],
    [{ [SETTINGS]: Buffer.from("\ufeff{}", "utf16le") }, "settings.json:1: This is not UTF-8"],
    [
      { "CLAUDE.md": "a\n<!-- abp-recipes:begin CLAUDE.md -->\nb" },
      "CLAUDE.md:2: This abp-recipes marker has lost its partner.",
    ],
    [
      { ".claude/commands/status.md": "Mine." },
      "status.md: Install needs this name, but the file is not ours.",
    ],
    [{ ".claude": "a file" }, ".claude: A folder is needed here, but this is a file."],
    [
      { ".abp/lock.json": "{\n<<<<<<< HEAD" },
      "lock.json:2: This is not valid JSON (unexpected text). Restore it from Git",
    ],
    [lock({ schema: 2 }), "lock.json: A newer abp-recipes wrote this."],
    [lock({ files: 1 }), 'This is not a valid lock file (at "files").'],
    [lock({ files: [{ path: "../x", sha256: "" }] }), '"../x" is outside the project.'],
  ])("over %j", (files, message) => {
    const box = sandbox(files);
    const before = box.tree();
    expect(() => applyPlan(box.plan())).toThrow(message);
    expect(box.tree()).toEqual(before);
  });

  test("when a file changed between the diff and the answer", () => {
    const box = sandbox(THEIRS);
    const confirmed = previewPlan(box.plan());
    box.write(SETTINGS, '{"model": "y"}');
    const before = box.tree();
    expect(() => applyPlan(box.plan(), { confirmed })).toThrow(
      "settings.json: This changed meanwhile",
    );
    expect(box.tree()).toEqual(before);
  });

  test("when the plan lacks a platform that the lock records", () => {
    const box = sandbox();
    applyPlan(box.plan({ platforms: ["claude-code", "codex"] }));
    expect(() => applyPlan(box.plan())).toThrow("This would drop the install for codex.");
  });
});

test("uninstall keeps a file of ours that the user edited", () => {
  const box = sandbox();
  applyPlan(box.plan());
  box.write(".claude/commands/status.md", "My own version.");
  expect(removeInstall(box.place).kept).toEqual([".claude/commands/status.md"]);
  expect(box.read(".claude/commands/status.md")).toBe("My own version.");
});

test("the marker of a killed run does not block the next one", () => {
  const box = sandbox();
  mkdirSync(box.path(".abp/busy"), { recursive: true });
  utimesSync(box.path(".abp/busy"), 0, 0);
  applyPlan(box.plan());
  expect([box.has(".abp/lock.json"), box.has(".abp/busy")]).toEqual([true, false]);
});

test("a managed install below a folder is world-readable and keeps no state", () => {
  const box = sandbox();
  const under = join(box.folder, "out");
  const umask = process.umask(0o077);
  try {
    applyPlan({ ...box.plan(), scope: "managed" }, { under });
  } finally {
    process.umask(umask);
  }
  const written = Object.entries(readTree(under));
  expect(written.map(([name]) => `/${name}`)).toContain(box.path(SETTINGS));
  for (const [name, content] of written) {
    expect(statSync(join(under, name)).mode & 0o777).toBe(content === "folder" ? 0o755 : 0o644);
  }
  expect(readdirSync(box.folder).sort()).toEqual(["my project", "out"]);
  expect(box.tree()).toEqual({});
});

describe("drift", () => {
  const driftAfter = (change) => {
    const box = sandbox();
    applyPlan(box.plan());
    change(box);
    return findDrift(readLock(box.place.installFolder), box.place).map(({ what, problem, entry }) =>
      [what, problem, entry?.value].filter(Boolean).join(" "),
    );
  };
  const toCrlf = (box, name) => box.write(name, box.read(name).replaceAll("\n", "\r\n"));

  test.each([
    ["file missing", (box) => rmSync(box.path(".abp/rules.json"))],
    ["file altered", (box) => toCrlf(box, ".abp/hook.sh")],
    ["block missing", (box) => box.write("CLAUDE.md", "")],
    ["block altered", (box) => box.write("CLAUDE.md", box.read("CLAUDE.md").replace("@", ""))],
    ["entry missing Read(.env)", (box) => box.editSettings((all) => all.permissions.deny.pop())],
    ["entry unreadable", (box) => box.write(SETTINGS, `// x\n${box.read(SETTINGS)}`)],
  ])("names %s", (expected, change) => {
    expect(driftAfter(change)).toEqual([expected]);
  });

  test("is not what others add, nor CRLF outside the install folder", () => {
    const drift = driftAfter((box) => {
      box.editSettings((all) => all.permissions.deny.unshift(deny("y").value));
      for (const name of [SETTINGS, "CLAUDE.md", ".claude/commands/status.md"]) toCrlf(box, name);
    });
    expect(drift).toEqual([]);
  });
});
