import {
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, scratch } from "../support/scratch.ts";
import { rule } from "../unit/gates/support.ts";

const IDENTITY = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
/** Ends a hook that hangs, which the test runner cannot do while it waits for one. */
const HANG_MS = 60_000;

/** A project with the built runtime, and a way to send it what the CLI would. */
function gated(given, files = {}) {
  const rules = given.map((each, index) => ({ ...each, id: `${index + 1}` }));
  const ids = rules.map(({ id }) => id);
  const target = {
    serves: { tool: ids, prompt: ids, stop: ids, config: ids },
    guardedPaths: [
      ".claude/settings.json",
      ".claude/settings.local.json",
      "~/.claude/settings.json",
    ],
  };
  const compiled = {
    schema: 1,
    scope: "project",
    policyFile: "../ABP.md",
    policy: { rules },
    targets: { "claude-code": target },
  };
  const box = scratch({
    ...files,
    ".abp/rules.json": JSON.stringify(compiled),
    ".abp/runtime.cjs": readFileSync(join(dirname(CLI), "runtime.cjs")),
  });
  const hook = (job, fields = {}, env = {}) => {
    const input = JSON.stringify({ session_id: "one", cwd: box.project, ...fields });
    const args = [join(box.project, ".abp/runtime.cjs"), "claude-code", job];
    const { status, stdout, stderr } = box.run("node", args, { input, env, timeout: HANG_MS });
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    return stdout ? JSON.parse(stdout) : {};
  };
  const tool = (tool_name, tool_input, fields = {}, env = {}) => {
    const reply = hook("tool", { tool_name, tool_input, ...fields }, env).hookSpecificOutput;
    return reply ? `${reply.permissionDecision}: ${reply.permissionDecisionReason}` : "allow";
  };
  const bash = (command, fields, env) => tool("Bash", { command }, fields, env);
  const git = (...args) => box.run("git", [...IDENTITY, ...args]).stdout;
  return {
    ...box,
    hook,
    tool,
    bash,
    git,
    log: join(box.home, ".local/state/abp-recipes/gates/log.jsonl"),
  };
}

const noForce = rule("forbid-command", { command: "git push --force" });

describe("the tool hook", () => {
  test("refuses, asks and observes, and logs rule ids but nothing of the call", () => {
    const { bash, tool, log } = gated([
      noForce,
      rule("ask-first", { tool: "mcp__mail__*" }),
      rule("forbid-command", { command: "npm" }, { mode: "observe" }),
    ]);
    expect(bash("TOKEN=hunter2 git push -f")).toMatch(/^deny: Refused by rule 1 of ABP.md/);
    expect(tool("mcp__mail__send", { body: "hunter2" })).toMatch(/^ask: .* rule 2/);
    expect(bash("npm login hunter2")).toBe("allow");
    expect(bash("$hunter2")).toBe("allow");
    expect(bash("ls")).toBe("allow");
    const text = readFileSync(log, "utf8");
    expect(text).not.toContain("hunter2");
    expect(text.trim().split("\n").map(JSON.parse)).toMatchObject([
      { schema: 1, refused: ["1"] },
      { asked: ["2"] },
      { observed: ["3"] },
      { unknown: ["1", "3"] },
    ]);
  });

  test("starts a new log when one is full, and needs no state folder at all", () => {
    const { bash, write, log, project } = gated([noForce], { blocker: "" });
    write(log, "x".repeat(600_000));
    bash("git push -f");
    expect(statSync(log).size).toBeLessThan(1000);
    const env = { XDG_STATE_HOME: join(project, "blocker") };
    expect(bash("git push -f", {}, env)).toMatch(/^deny: Refused by rule 1/);
    expect(bash("$X", {}, env)).toBe("allow");
  });

  test.each([
    ["a pipe", 'mkfifo "$0"'],
    ["a link to an endless device", 'ln -s /dev/zero "$0"'],
  ])("answers when each file of its state has been replaced by %s", (_, make) => {
    const writeFirst = rule("write-first", { path: "PLAN.md", command: "make deploy" });
    const { bash, run, write, log } = gated([noForce, writeFirst]);
    write("PLAN.md", "Deploy.");
    expect(bash("make deploy")).toBe("allow");
    const replace = ["-exec", "sh", "-c", `rm "$0" && ${make}`, "{}", ";", "-print"];
    const replaced = run("find", [dirname(log), "-type", "f", ...replace]).stdout;
    for (const name of ["log.jsonl", "counts.jsonl", "used-2"]) {
      expect(replaced).toContain(name);
    }
    expect(bash("git push -f")).toMatch(/^deny: Refused by rule 1/);
    expect(bash("make deploy; git push -f")).toMatch(/^deny: Refused by rule 1/);
  });

  test("answers when its state folder is where no folder can be made", () => {
    const env = { XDG_STATE_HOME: "/proc/none" };
    expect(gated([noForce]).bash("git push -f", {}, env)).toMatch(/^deny: Refused by rule 1/);
  });

  test("decides the same whatever else lies in its state folder", () => {
    const { bash, log } = gated([noForce]);
    const first = bash("git push -f");
    mkdirSync(join(dirname(log), "code"));
    writeFileSync(join(dirname(log), "code", "stale"), "not code");
    expect(first).toMatch(/^deny: Refused by rule 1/);
    expect(bash("git push -f")).toBe(first);
  });

  test("refuses when a pattern backtracks, unless the rule only observes", () => {
    const slow = rule("forbid-content", { pattern: "(a+)+$" });
    const input = { file_path: "a.txt", content: `${"a".repeat(60)}!` };
    expect(gated([slow]).tool("Write", input)).toMatch(/^deny: .*takes too long/s);
    expect(gated([{ ...slow, mode: "observe" }]).tool("Write", input)).toBe("allow");
  });

  test("follows links, but lets a link itself be deleted", () => {
    const { bash, tool, project } = gated(
      [rule("protect-path", { path: "db/migrations" }), rule("protect-secret", { path: ".env" })],
      { "db/migrations/1.sql": "", "vault/prod": "KEY=1" },
    );
    const links = {
      short: "db/migrations",
      dangling: "db/migrations/2.sql",
      ".env": "vault/prod",
      notes: ".env",
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(project, name));
    expect(tool("Write", { file_path: join(project, "dangling"), content: "" })).toMatch(/^deny/);
    expect(tool("Read", { file_path: join(project, "notes") })).toMatch(/^deny/);
    for (const command of ["rm short/*", "rm -r short/../migrations", "cat vault/prod"]) {
      expect(bash(command)).toMatch(/^deny/);
    }
    expect(bash("rm -rf short")).toBe("allow");
  });

  test("judges a linked working tree by its own branch and paths", () => {
    const rules = [
      rule("protect-branch", { branch: "main" }),
      rule("protect-path", { path: "db/old" }),
    ];
    const { bash, git, folder } = gated(rules);
    const cwd = join(folder, "linked");
    git("commit", "--allow-empty", "-m", "first");
    git("worktree", "add", "-b", "topic", cwd);
    expect(bash("git commit -m x")).toMatch(/^deny: .*commit on `main`/s);
    expect(bash("git commit -m x", { cwd })).toBe("allow");
    expect(bash("touch db/old/1.sql", { cwd })).toMatch(/^deny/);
  });
});

describe("check-before", () => {
  const run = "! git diff --cached | grep LEAK";
  const scanned = rule("check-before", { command: "git commit", run });

  test("checks what the line would stage, and leaves the real index alone", () => {
    const { bash, git, write } = gated([scanned], { "a.txt": "clean\n", ".gitignore": ".abp\n" });
    expect(bash("git add -A && git commit -m x")).toBe("allow");
    git("add", "-A");
    git("commit", "-m", "first");
    write("sub/new.txt", "LEAK one\n");
    write("a.txt", "LEAK two\n");
    expect(bash("git add -A && git commit -m x")).toMatch(/^deny: .*It printed:.*\+LEAK one/s);
    expect(bash("cd sub && git add . && git commit -m x")).toMatch(/^deny: .*\+LEAK one/s);
    expect(bash("git commit -am x")).toMatch(/^deny: .*\+LEAK two/s);
    expect(bash("git commit -m x a.txt")).toMatch(/^deny: .*\+LEAK two/s);
    expect(bash("git add .gitignore && git status && git commit -m x")).toBe("allow");
    expect(git("diff", "--cached")).toBe("");
  });

  test("refuses a line that writes before the command, since the check cannot see that", () => {
    const { bash } = gated([scanned]);
    expect(bash("echo LEAK > b && git add b && git commit -m x")).toMatch(/a call of its own/);
    expect(bash("make && git commit -am x")).toMatch(/a call of its own/);
    expect(bash("git commit -m x && echo done > log")).toBe("allow");
  });

  test("does not run for a call that another rule refuses", () => {
    const marking = rule("check-before", { command: "git push", run: "touch ran" });
    const { bash, project } = gated([marking, noForce]);
    bash("git push -f");
    expect(existsSync(join(project, "ran"))).toBe(false);
    bash("git push");
    expect(existsSync(join(project, "ran"))).toBe(true);
  });
});

test("write-first needs a new write in this session for each call", () => {
  const { bash, write, project } = gated([
    rule("write-first", { path: "PLAN.md", command: "git tag" }),
  ]);
  const writtenAt = (seconds) => {
    write("PLAN.md", "plan");
    utimesSync(join(project, "PLAN.md"), new Date(), new Date(Date.now() + seconds * 1000));
  };
  write("session.jsonl", JSON.stringify({ timestamp: new Date(Date.now() - 120_000) }));
  const session = { transcript_path: join(project, "session.jsonl") };
  expect(bash("git tag v1", session)).toMatch(/^deny: .*is missing or empty/s);
  writtenAt(-240);
  expect(bash("git tag v1", session)).toMatch(/^deny: .*not been freshly written/s);
  writtenAt(-10);
  expect(bash("git tag v1", session)).toBe("allow");
  expect(bash("touch PLAN.md; git tag v2", session)).toMatch(/^deny/);
  expect(bash("echo more >> PLAN.md && git tag v2", session)).toBe("allow");
});

describe("check-before-done", () => {
  const tested = rule("check-before-done", { run: "echo 1 failed; test -f mended", path: "src/" });

  test("runs only after a change to its paths, and allows the stop once it passes", () => {
    const { hook, write } = gated([tested], { "src/a.ts": "" });
    hook("prompt");
    write("README.md", "words");
    expect(hook("stop")).toEqual({});
    write("src/a.ts", "code");
    expect(hook("stop")).toMatchObject({
      decision: "block",
      reason: expect.stringContaining("1 failed"),
    });
    write("mended", "");
    expect(hook("stop")).toEqual({});
  });

  test("gives up after three retries whatever the CLI says, and tells the person", () => {
    const { hook, write } = gated([tested]);
    hook("prompt");
    write("src/a.ts", "code");
    const replies = Array.from({ length: 5 }, () => hook("stop", { stop_hook_active: false }));
    expect(replies.map(({ decision }) => decision)).toEqual([
      "block",
      "block",
      "block",
      undefined,
      undefined,
    ]);
    expect(replies[3].systemMessage).toContain("gave up on rule 1 after 3 retries");
    hook("prompt");
    write("src/a.ts", "more code");
    expect(hook("stop").decision).toBe("block");
  });

  test("sends the agent back only once when it cannot store a retry count", () => {
    const { hook, project } = gated([tested], { "src/a.ts": "" });
    const env = { XDG_STATE_HOME: join(project, "src/a.ts") };
    expect(hook("stop", {}, env).decision).toBe("block");
    expect(hook("stop", { stop_hook_active: true }, env)).toEqual({
      systemMessage: expect.stringContaining("gave up"),
    });
  });
});

test("the settings hook blocks only a change that would switch the rules off", () => {
  const group = { matcher: "Bash", hooks: [{ type: "command", command: "hook.sh" }] };
  const entries = [{ at: ["hooks", "PreToolUse"], how: "append", value: group }];
  const lock = { settings: [{ path: ".claude/settings.json", comments: false, entries }] };
  const { hook, write, project } = gated([rule("protect-policy")], {
    ".abp/lock.json": JSON.stringify(lock),
  });
  const after = (settings, file = ".claude/settings.json") => {
    write(file, JSON.stringify(settings));
    return hook("config").decision;
  };
  expect(after({})).toBe("block");
  expect(after({ hooks: { PreToolUse: [{ ...group, matcher: "Nothing" }] } })).toBe("block");
  expect(after({ model: "any", hooks: { PreToolUse: [{ hooks: [] }, group] } })).toBeUndefined();
  expect(after({ disableAllHooks: true }, ".claude/settings.local.json")).toBe("block");
  expect(after({ env: { ABP_OFF: "1" } }, ".claude/settings.local.json")).toBe("block");
  expect(after({ env: { DEBUG: "1" } }, ".claude/settings.local.json")).toBeUndefined();
  rmSync(join(project, ".claude/settings.json"));
  expect(hook("config").decision).toBe("block");
});

describe("in another CLI that runs Claude Code's hooks", () => {
  const paths = [
    rule("protect-path", { path: ["db/"] }),
    rule("protect-secret", { path: [".env"] }),
  ];
  const files = { "db/a": "old", "src/a": "old", ".env": "KEY=1", ".gitignore": ".env" };
  const patch = (path) => `*** Begin Patch\n*** Delete File: ${path}\n*** End Patch`;
  const change = { oldString: "old", newString: "new" };

  test.each([
    ["Write", (path) => ({ path, file_text: "" })],
    ["Write", (path) => ({ path, contents: "" })],
    ["Write", (file_path) => ({ file_path, old_string: "old", new_string: "new" })],
    ["Edit", (path) => ({ path, old_str: "old", new_str: "new" })],
    ["Edit", (path) => ({ command: "insert", path, insert_line: 1, new_str: "new" })],
    ["Edit", patch],
    ["Delete", (file_path) => ({ file_path })],
    ["Shell", (path) => ({ command: "rm a", working_directory: dirname(path) })],
    ["Shell", (path) => ({ command: `rm ${path}`, cwd: "" })],
    ["create_file", (filePath) => ({ filePath, content: "" })],
    ["replace_string_in_file", (filePath) => ({ filePath, ...change })],
    ["multi_replace_string_in_file", (filePath) => ({ replacements: [{ filePath, ...change }] })],
    ["insert_edit_into_file", (filePath) => ({ filePath, code: "new" })],
    ["edit_notebook_file", (filePath) => ({ filePath, editType: "delete" })],
    ["apply_patch", (path) => ({ input: patch(path) })],
    ["run_in_terminal", (path) => ({ command: `rm ${path}` })],
    ["create_and_run_task", (path) => ({ task: { command: "rm", args: [path] } })],
  ])("a change by %s is judged (%#)", (name, input) => {
    const { tool } = gated(paths, files);
    expect(tool(name, input("db/a"))).toMatch(/^deny: .*db\/a/s);
    expect(tool(name, input("src/a"))).toBe("allow");
  });

  test.each([
    ["Read", (path) => ({ path })],
    ["Edit", (path) => ({ command: "view", path })],
    ["Grep", (paths) => ({ pattern: "KEY", paths })],
    ["read_file", (filePath) => ({ filePath, startLine: 1, endLine: 9 })],
    ["grep_search", (includePattern) => ({ query: "KEY", isRegexp: false, includePattern })],
  ])("a read by %s is judged", (name, input) => {
    const { tool, project } = gated(paths, files);
    expect(tool(name, input(join(project, ".env")))).toMatch(/^deny: .*would read \S*\.env/s);
    expect(tool(name, input(join(project, "db/a")))).toBe("allow");
  });

  test("VS Code's search is refused only where it would print from a secret", () => {
    const { tool } = gated(paths, files);
    expect(tool("grep_search", { query: "KEY" })).toBe("allow");
    expect(tool("grep_search", { query: "other", includeIgnoredFiles: true })).toBe("allow");
    expect(tool("grep_search", { query: "KEY", includeIgnoredFiles: true })).toMatch(/^deny/);
  });

  test("only a tool that an enforcing rule watches is refused for its shape", () => {
    const { tool } = gated([
      rule("forbid-command", { command: ["git tag"] }),
      { ...paths[0], mode: "observe" },
    ]);
    for (const name of [
      "Write",
      "Read",
      "read_file",
      "manage_todo_list",
      "constructor",
      undefined,
    ]) {
      expect(tool(name, { other: 1 })).toBe("allow");
    }
    expect(tool("Bash", { other: 1 })).toMatch(/^deny: .*the Bash call has no command/s);
    expect(tool("run_in_terminal", "ls")).toMatch(/^deny/);
  });

  test("a rule that names a tool still judges a call that cannot be read", () => {
    expect(gated([rule("ask-first", { tool: ["Write"] })]).tool("Write", {})).toMatch(/^ask/);
  });

  test("Cursor, which puts no question to a person, gets a refusal", () => {
    const { tool } = gated([rule("ask-first", { command: ["git tag"] })]);
    expect(tool("Shell", { command: "git tag v1" }, {}, { CURSOR_VERSION: "3.17.8" })).toMatch(
      /^deny/,
    );
  });
});
