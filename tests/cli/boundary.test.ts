import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { claudeCode } from "../../src/platforms/claude-code/platform.ts";
import { scratch } from "../support/scratch.ts";

const MANAGED = claudeCode.config.managedFolders[process.platform];

const rule = (kind, key, recipe) =>
  `1. Mind the rule.\n   - kind: ${kind}\n   - ${key}\n   - recipe: claude-code/${recipe}\n`;
const event = (box, tool_name, tool_input) =>
  JSON.stringify({ session_id: "s", cwd: box.project, tool_name, tool_input });

describe("a managed bundle", () => {
  function bundle(version) {
    const box = scratch({ "ABP.md": rule("forbid-command", "command: make", "managed-gate") });
    const out = join(box.folder, "out");
    box.abp(["install", "--yes", "--scope", "managed", "--claude", version, "--out", out]);
    return { box, out, folder: join(out, MANAGED) };
  }

  test("lies wholly in the managed folder, with its settings in a file of its own", () => {
    const { out, folder } = bundle("2.1.358");
    const files = readdirSync(out, { recursive: true, withFileTypes: true });
    const outside = files.filter((file) => file.isFile() && !file.parentPath.startsWith(folder));
    expect(outside).toEqual([]);
    expect(existsSync(join(folder, "managed-settings.json"))).toBe(false);
    const settings = readFileSync(join(folder, "managed-settings.d/50-abp-recipes.json"), "utf8");
    expect(settings).toContain('"onFailure": "block"');
    expect(settings).not.toContain("ABP_OFF");
  });

  test("uses the main settings file for a release that reads no other", () => {
    expect(readdirSync(bundle("2.1.50").folder)).toContain("managed-settings.json");
  });

  test("has a launcher that ignores PATH and NODE_OPTIONS", () => {
    const { box, folder } = bundle("2.1.358");
    box.write(join(box.bin, "node"), "#!/bin/sh\n", 0o755);
    box.write("quit.cjs", "process.exit(0);");
    const { stdout } = box.run("sh", [join(folder, "abp/hook.sh"), "claude-code", "tool"], {
      input: event(box, "Bash", { command: "make" }),
      env: { NODE_OPTIONS: "--require ./quit.cjs" },
    });
    expect(stdout).toContain("Refused by rule 1");
  });
});

describe("a second reader on the user's own CLI", () => {
  function install(more = "") {
    const policy = rule("second-reader", "tool: mcp__mail__send", "reader-command") + more;
    const box = scratch({ "ABP.md": policy });
    box.abp(["install", "--yes", "--claude", "2.1.358"]);
    const answer = (script) => {
      box.write(join(box.bin, "claude"), `#!/bin/sh\ncat > "$HOME/prompt"\n${script}\n`, 0o755);
      return box.run("sh", [join(box.project, ".abp/hook.sh"), "claude-code", "tool"], {
        input: event(box, "mcp__mail__send", { body: "Dear Jo" }),
      }).stdout;
    };
    return { box, answer };
  }
  const prints = (result) => `printf %s '${JSON.stringify(result)}'`;
  const PASS = { is_error: false, result: '{"ok":true}' };

  test("lets a call through only on a pass from a CLI that exited successfully", () => {
    const { box, answer } = install();
    expect(answer(prints(PASS))).toBe("");
    expect(box.read(join(box.home, "prompt"))).toContain("Dear Jo");
    expect(answer(prints([{ type: "system" }, PASS]))).toBe("");
    expect(answer(`${prints(PASS)}; exit 3`)).toContain("`claude` failed (3)");
    expect(answer(prints({ is_error: true, result: "Not logged in" }))).toContain("Not logged in");
    expect(answer("echo garbled")).toContain("gave no verdict");
  });

  test("does not ask the CLI to block on failure when the rule only observes", () => {
    const settings = install("   - mode: observe\n").box.read(".claude/settings.json");
    expect(settings).toContain("PreToolUse");
    expect(settings).not.toContain("onFailure");
  });
});

describe("the installed mod", () => {
  function install(policy = rule("protect-path", "path: vendor/", "mod")) {
    const box = scratch({ "ABP.md": policy });
    box.abp(["install", "--yes", "--claude", "2.1.358", "--allow", "mods"]);
    box.write(".claude/package.json", '{"type":"module"}');
    const standIn = join(import.meta.dirname, "../support/mod-engine.ts");
    const answer = (call, env) =>
      box.run(process.execPath, [standIn, JSON.stringify(call)], { env }).stdout;
    return { box, answer };
  }
  const write = (file_path) => ({ tool: "Write", file_path, content: "" });

  test("refuses a breach, also through a link to a new file, and passes the rest on", () => {
    const { box, answer } = install();
    box.run("ln", ["-s", "vendor/new.js", "link"]);
    expect(answer(write("vendor/a.js"))).toContain("Refused by rule 1");
    expect(answer(write("link"))).toContain("Refused by rule 1");
    box.write("src/b.js", "");
    box.run("ln", ["-s", "../vendor", "src/lib"]);
    expect(answer(write("src/lib/a.js"))).toContain("Refused by rule 1");
    expect(answer(write("src/a.js"))).toBe("ran");
  });

  const shell = (command, from) => ({ tool: "Bash", command, from });

  test("judges each call from the folder that the shell has moved to", () => {
    const { box, answer } = install();
    box.write("vendor/a.js", "");
    const calls = [".", "vendor", "vendor", "."].map((from) => shell("rm a.js", from));
    const refused = expect.stringContaining("Refused by rule 1");
    expect(answer(calls).split("\0")).toEqual(["ran", refused, refused, "ran"]);
  });

  test("runs a check once for a call, also when the shell has moved", () => {
    const keys = 'command: make\n   - run: `echo >> "$HOME/checks"`';
    const { box, answer } = install(rule("check-before", keys, "mod"));
    box.write("src/a.js", "");
    expect(answer([shell("make", "."), shell("make", "src")])).toBe("ran\0ran");
    expect(box.read(join(box.home, "checks"))).toBe("\n\n");
  });

  test("with its rules gone, refuses the tools that it watches until ABP_OFF=1", () => {
    const { box, answer } = install();
    rmSync(join(box.project, ".abp/rules.json"));
    expect(answer(write("src/a.js"))).toContain("The ABP gate is broken.");
    expect(answer({ tool: "WebSearch" })).toBe("ran");
    expect(answer(write("vendor/a.js"), { ABP_OFF: "1" })).toBe("ran");
  });
});
