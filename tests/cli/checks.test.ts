import { appendFileSync, existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";
import { lines } from "../support/transcript-lines.ts";

const rule = (text, kind, ...keys) =>
  `${[`1. ${text}`, `kind: ${kind}`, ...keys].join("\n   - ")}\n`;
const now = (line) =>
  line.replace(/"timestamp":"[^"]+"/g, `"timestamp":"${new Date().toISOString()}"`);

/** A committed project with a real install, and a way to send its hooks what the CLI would. */
function installed(policy, files = {}) {
  const box = scratch({ "ABP.md": policy, ...files });
  box.write(join(box.home, ".gitconfig"), "[user]\nname = Test\nemail = test@example.com\n");
  const sh = (line) => {
    const { status, stdout, stderr } = box.run("sh", ["-ec", line]);
    expect(status, stderr).toBe(0);
    return stdout;
  };
  const install = (...args) => {
    const { status, stderr } = box.abp(["install", "--yes", "--claude", "2.1.358", ...args]);
    expect(status, stderr).toBe(0);
  };
  install();
  sh("git add -A; git commit -qm first");
  const transcript = join(box.folder, "s.jsonl");
  const record = (...added) => appendFileSync(transcript, now(added.join("")));
  record(lines.prompt());
  const hook = (job, fields = {}, { env, scope } = {}) => {
    const folder = scope === "user" ? join(box.home, ".abp/user") : join(box.project, ".abp");
    const input = JSON.stringify({
      session_id: "s",
      cwd: box.project,
      transcript_path: transcript,
      ...fields,
    });
    const args = [join(folder, "runtime.cjs"), "claude-code", job];
    const { status, stdout, stderr } = box.run(process.execPath, args, { input, env });
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    return stdout ? JSON.parse(stdout) : {};
  };
  const bash = (command, how) =>
    hook("tool", { tool_name: "Bash", tool_input: { command } }, how).hookSpecificOutput
      ?.permissionDecisionReason ?? "allow";
  /** A turn in which the agent runs a line, while someone else runs another. */
  const turn = (command, meanwhile = ":", atStop = {}) => {
    hook("prompt");
    sh(command);
    sh(meanwhile);
    record(
      lines.call("1", "Bash", { command }).replace('"/project"', JSON.stringify(box.project)),
      lines.answer(),
    );
    return hook("stop", atStop).reason ?? "ends";
  };
  return { ...box, sh, install, transcript, record, hook, bash, turn };
}

describe("a user install and a project install that each have a rule 1", () => {
  const user = { scope: "user" };
  function both(projectPolicy, userPolicy) {
    const box = installed(projectPolicy, { "src/a": "" });
    const file = join(box.home, "ABP.md");
    box.write(file, userPolicy);
    box.install("--scope", "user", "--policy", file);
    return { ...box, file };
  }

  test("each keep their own baseline and retries", () => {
    const { hook, write } = both(
      rule("Tests pass.", "check-before-done", "run: `false`"),
      rule("Lint passes.", "check-before-done", "run: `true`"),
    );
    for (const how of [{}, user]) hook("prompt", {}, how);
    write("src/a", "changed");
    const decisions = [1, 2, 3, 4].map(() => [
      hook("stop", {}, user).decision,
      hook("stop").decision,
    ]);
    expect(decisions).toEqual([...Array(3).fill([undefined, "block"]), [undefined, undefined]]);
  });

  test("each remember their own last pass", () => {
    const policy = rule("Plan first.", "write-first", "path: `PLAN.md`", "command: `git tag`");
    const { bash, write } = both(policy, policy);
    write("PLAN.md", "plan");
    expect([bash("git tag v1"), bash("git tag v1", user)]).toEqual(["allow", "allow"]);
    expect(bash("git tag v2", user)).toContain("Refused");
  });

  test("each have their own log lines and counts", () => {
    const box = both(
      rule("Keep out.", "protect-path", "path: `dist`"),
      rule("Keep out. Vendor too.", "protect-path", "path: `vendor`"),
    );
    for (const id of ["1", "2"]) box.record(lines.result(id, box.bash("touch vendor", user), true));
    box.bash("touch dist");
    const log = box.read(join(box.home, ".local/state/abp-recipes/gates/log.jsonl"));
    expect(
      log
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).scope),
    ).toEqual(["user", "user", "project"]);
    box.bash("touch vendor", user);
    const status = (...args) => box.abp(["status", "--transcript", box.transcript, ...args]).stdout;
    expect(status()).toMatch(/rule 1 +1 refused/);
    expect(status("--policy", box.file)).toMatch(/rule 1 +3 refused/);
  });
});

describe("check-before-done", () => {
  const failing = (...paths) =>
    rule(
      "Tests pass.",
      "check-before-done",
      "run: `echo in $PWD; false`",
      ...paths.map((path) => `path: \`${path}\``),
    );
  const repository = (folder) =>
    `git init -q ${folder}; mkdir ${folder}/src; touch ${folder}/src/a; git -C ${folder} add -A; git -C ${folder} commit -qm first`;

  test("sees into submodules and nested repositories, but not what they ignore", () => {
    const { sh, turn } = installed(failing("lib/src", "nested/"));
    sh(`${repository("../lib")}; ${repository("nested")}; echo cache > nested/.gitignore`);
    sh("git -c protocol.file.allow=always submodule -q add ../lib lib; git commit -qm second");
    expect(turn("echo 1 > lib/src/a")).toContain("failed");
    expect(turn("echo 1 > nested/src/b")).toContain("failed");
    expect(turn("touch lib/other nested/cache")).toBe("ends");
    sh("git submodule -q deinit -f lib");
    expect(turn("true")).toBe("ends");
  });

  test("sees the ignored files and folders that it names, and no others", () => {
    const paths = ["src/", "gen/", "out/", "*.local.json", "build/api/*.ts", "*.js"];
    const { turn } = installed(failing(...paths), {
      ".gitignore": "gen/\nout/*\n!.keep\n*.local.json\nbuild\n__pycache__\n*.pyc\nnode_modules\n",
      "out/.keep": "",
      "src/a": "",
    });
    const write = (path) => turn(`mkdir -p ${dirname(path)}; echo 1 >> ${path}`);
    for (const path of ["gen/a/b", "out/a", "config/a.local.json", "build/api/a.ts"]) {
      expect(write(path), path).toContain("failed");
    }
    for (const path of [
      "src/__pycache__/a",
      "src/a.pyc",
      "build/a.ts",
      "node_modules/x/src/a.js",
    ]) {
      expect(write(path), path).toBe("ends");
    }
  });

  function withWorktrees() {
    const box = installed(failing("src/"), { "src/a": "", "src/b": "" });
    box.sh("git worktree add -q trees/x; git worktree add -q ../beside");
    return box;
  }

  test.each([
    ["echo 1 >> trees/x/src/a", "trees/x"],
    ["cd ../beside && rm src/a", "beside"],
    ['echo 1 >> "$(echo trees/x)/src/a"', "trees/x"],
    [`node -e 'require("fs").rmSync(process.cwd() + "/" + "trees/x/src/a")'`, "trees/x"],
    ["git worktree add -q trees/y; cd trees/y; echo 1 >> src/a; git commit -qam x", "trees/y"],
    ["git worktree add -q trees/y; rm trees/y/src/a", "trees/y"],
  ])("runs in the worktree that `%s` changes", (command, name) => {
    expect(withWorktrees().turn(command)).toMatch(
      new RegExp(`In the worktree .*${name}.*\nin .*${name}\n`),
    );
  });

  test("lets the turn end when a worktree is only made, entered, read or changed by someone else", () => {
    const { turn, project } = withWorktrees();
    const other = "echo 1 >> trees/x/src/a; echo 1 >> ../beside/src/a";
    expect(turn("touch trees/x/notes")).toBe("ends");
    expect(turn("touch notes trees/x2; ls ../beside", other)).toBe("ends");
    expect(turn("cat trees/x/src/a; git -C ../beside log > log", other)).toBe("ends");
    expect(
      turn("git worktree add -q trees/y; cd trees/y; touch notes", ":", {
        cwd: join(project, "trees/y"),
      }),
    ).toBe("ends");
    expect(turn("git worktree add -q trees/z", "echo 1 >> trees/z/src/a")).toBe("ends");
    expect(turn("git worktree remove --force trees/x")).toBe("ends");
  });

  test("counts a subagent's change in a worktree, and any change when there is no transcript", () => {
    const { hook, write, record, project, folder } = withWorktrees();
    const file_path = join(project, "trees/x/src/a");
    hook("prompt");
    write(file_path, "1");
    record(lines.answer());
    expect(hook("stop")).toEqual({});
    expect(hook("stop", { transcript_path: null }).decision).toBe("block");
    const call = now(lines.call("1", "Write", { file_path, content: "1" }));
    write(
      join(folder, "s/subagents/agent-a.jsonl"),
      call.replace('"isSidechain":false', '"isSidechain":true'),
    );
    expect(hook("stop").decision).toBe("block");
  });

  test("reads a turn's state with a single baseline", () => {
    const { hook, read, write, home } = installed(failing("src/"), { "src/a": "" });
    hook("prompt");
    const sessions = join(home, ".local/state/abp-recipes/gates/sessions");
    const file = join(sessions, "s-s.turn-1.json");
    const [baseline] = Object.values(JSON.parse(read(file)).baselines);
    write(file, JSON.stringify({ schema: 1, baseline, retries: 3 }));
    rmSync(join(sessions, "s-s.start.json"));
    expect(hook("stop")).toEqual({});
    write("src/a", "1");
    expect(hook("stop").systemMessage).toContain("gave up");
  });
});

describe("a check that passes by hand passes in check-before", () => {
  const before = (...keys) =>
    rule("Check first.", "check-before", "command: `git commit`", ...keys);
  const COMMIT = "git add -A && git commit -m x";

  test("when it makes repositories of its own, and it still sees what would be staged", () => {
    const suite = `set -e
      here=$PWD; tmp=$(mktemp -d); test -z "$GIT_INDEX_FILE"
      git init -q "$tmp/a"; echo 1 > "$tmp/a/one"; git -C "$tmp/a" add one; git -C "$tmp/a" commit -qm one
      git clone -q . "$tmp/b"; git worktree add -q --detach "$tmp/c"
      for each in a b c; do test -z "$(cd "$tmp/$each" && git status --porcelain)"; done
      cd "$tmp"; ! git -c color.ui=never --no-pager -C "$here/sub" diff --cached | grep LEAK`;
    const { bash, write, sh, folder } = installed(before("run: `sh suite`"), {
      suite,
      "sub/a": "",
    });
    const env = { TMPDIR: join(folder, "tmp") };
    write(join(env.TMPDIR, "keep"), "");
    write("new", "fine");
    expect(bash(COMMIT, { env })).toBe("allow");
    write("new", "LEAK");
    expect(bash(COMMIT, { env })).toContain("+LEAK");
    expect(bash(COMMIT, { env: { TMPDIR: join(folder, "missing") } })).toContain("mktemp");
    expect(sh("git diff --cached")).toBe("");
    expect(readdirSync(env.TMPDIR).filter((name) => name.startsWith("abp"))).toEqual([]);
  });

  test("when it is written for bash, whose own variables cannot make it pass", () => {
    const run = "run: `source activate && [[ $ACTIVE == yes ]]`";
    const { bash, write, project } = installed(before(run), {
      activate: "ACTIVE=yes",
      quit: "exit 0",
    });
    expect(bash(COMMIT)).toBe("allow");
    write("activate", "ACTIVE=no");
    for (const env of [{ SHELLOPTS: "noexec" }, { BASH_ENV: join(project, "quit") }]) {
      expect(bash(COMMIT, { env })).toContain("failed");
    }
  });

  test("when the CLI was started with git's variables set", () => {
    const run = "run: `cd $HOME && git init -q own && test -d own/.git`";
    const { bash, project } = installed(before(run));
    expect(bash("git commit -m x", { env: { GIT_DIR: join(project, ".git") } })).toBe("allow");
  });

  test("when Node is not on the hook's PATH", () => {
    const { bash, bin } = installed(before("run: `node -e 0`"));
    symlinkSync("/bin/sh", join(bin, "sh"));
    expect(bash("git commit -m x", { env: { PATH: bin } })).toBe("allow");
  });

  test("when only the person's shell has its program, and the hook's own folders stay first", () => {
    const { bash, write, home, bin } = installed(before("run: `own-tool && chosen`"));
    write(join(home, ".bash_profile"), 'echo Welcome; PATH="$HOME/my tools:$PATH"');
    write(join(home, "my tools/own-tool"), "#!/bin/sh\n", 0o755);
    write(join(home, "my tools/chosen"), "#!/bin/sh\nexit 1\n", 0o755);
    write(join(bin, "chosen"), "#!/bin/sh\n", 0o755);
    expect(bash(COMMIT)).toContain("not found");
    expect(bash(COMMIT, { env: { SHELL: "/bin/bash" } })).toBe("allow");
  });
});

describe("timeout", () => {
  const slow = (...keys) => rule("Check first.", "check-before", "command: `make`", ...keys);

  test("ends a check that outlasts it, and the refusal names the key", () => {
    const { bash, project } = installed(
      slow("run: `sleep 600`", "run: `touch ran`", "timeout: 1s"),
    );
    expect(bash("make")).toMatch(/`timeout` of 1 second\.\nInstead: .*raise the rule's `timeout`/);
    expect(existsSync(join(project, "ran"))).toBe(false);
  });

  test.each([
    [[], 630, 3600],
    [["timeout: 90s"], 120, 3600],
    [["timeout: 1h"], 3630, 3630],
  ])("with %j gives the hooks %i seconds, and Codex's %i", (keys, seconds, codex) => {
    const { install, read } = installed(slow("run: `true`", ...keys));
    install("--codex", "0.177.3", "--gemini", "0.72.0");
    const timeout = (file, event) => JSON.parse(read(file)).hooks[event][0].hooks[0].timeout;
    expect(timeout(".claude/settings.json", "PreToolUse")).toBe(seconds);
    expect(timeout(".gemini/settings.json", "BeforeTool")).toBe(seconds * 1000);
    expect(timeout(".codex/hooks.json", "PreToolUse")).toBe(codex);
  });
});
