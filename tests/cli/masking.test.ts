import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { shellQuote } from "../../src/system/shell-quote.ts";
import { condaProgram } from "../support/conda-program.ts";
import { project } from "../support/installed.ts";

const KEY = "sk_test_4eC39HqLyjWD";
const MASK = "[masked by ABP]";
const DOTENV = `API_KEY=${KEY}\nDATABASE_URL=postgres://app:fakepw@localhost/app\nPORT=3000\n`;
const MASKED = DOTENV.replace(KEY, MASK).replace("fakepw", MASK);
const HANDS_ON = "env $(cat .env | xargs) npm test";
const rule = (paths) =>
  `- Never read the env files.\n  - kind: protect-secret\n  - path: ${paths}\n  - except: \`.env.example\`\n`;
const masking = (paths) => `${rule(paths)}  - recipe: claude-code/masking\n`;
const SHELLS = { bash: "/bin/bash", zsh: join(condaProgram("zsh", "zsh"), "zsh") };
/** The bash of macOS always starts the filter: see `quickOutputScript`. */
const isOldBash = /^[34]\./.test(
  execFileSync(SHELLS.bash, ["-c", "echo $BASH_VERSION"], { encoding: "utf8" }),
);

/** Installs the recipe, and runs its hooks and commands as Claude Code does. */
function session(shell = SHELLS.bash, files = {}) {
  const box = project({
    "ABP.md": masking("`.env`, `.env.*`"),
    ".env": DOTENV,
    ".env.example": "API_KEY=\n",
    ...files,
  });
  box.install();
  const setupFile = join(box.folder, "setup.sh");
  box.write(setupFile, "");

  function hook(event, input, env = {}) {
    const { hooks } = JSON.parse(box.read(".claude/settings.json"));
    const line = hooks[event]
      .flatMap((group) => group.hooks)
      .find(({ command }) => command.includes("claude-code mask")).command;
    const { status, stdout, stderr } = box.runLine(
      line,
      { hook_event_name: event, ...input },
      { env },
    );
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    return JSON.parse(stdout.trim() || "{}");
  }
  const commandLine = (command) =>
    `${box.read(setupFile)}\n: && eval ${shellQuote(command)} </dev/null && pwd -P >| ${box.folder}/cwd`;
  return {
    ...box,
    hook,
    commandLine,
    start: (env) => hook("SessionStart", {}, { CLAUDE_ENV_FILE: setupFile, ...env }),
    shell(command) {
      const file = join(box.folder, "output");
      box.write(file, "");
      const output = openSync(file, "a");
      const { status } = box.run(shell, ["-c", commandLine(command)], {
        stdio: ["ignore", output, output],
      });
      closeSync(output);
      return { status, output: box.read(file) };
    },
  };
}

describe.each(Object.entries(SHELLS))("the filter under %s", (_, shell) => {
  test("masks a value however the command ends", () => {
    const box = session(shell);
    expect(box.shell("cat .env").output).toBe(DOTENV);
    box.start();
    box.start();
    for (const [command, status] of [
      ["cat .env", 0],
      ["cat .env >&2; exit 3", 3],
      ["exec cat .env", 0],
      ["set -e; trap 'cat .env' EXIT; false", 1],
      ["head -c 15 .env; sleep 0.3; tail -c +16 .env", 0],
      ["node -e \"process.stdout.write(require('fs').readFileSync('.env'))\"", 0],
      ["awk 'BEGIN { while ((getline row < \".env\") > 0) print row }'", 0],
    ]) {
      expect(box.shell(command), command).toEqual({ status, output: MASKED });
    }
    const fresh =
      "sleep 0.3; echo NEW_TOKEN=made-$((6 * 7))-now > .env.local; sleep 0.5; cat .env.local";
    expect(box.shell(fresh).output).toBe(`NEW_TOKEN=${MASK}\n`);
    expect(box.run("grep", ["-rlE", `${KEY}|fakepw`, box.home]).stdout).toBe("");
  });

  test("changes nothing else", () => {
    const box = session(shell, { "sub/file": "" });
    const commands = [
      "for n in 1 2 3; do echo out $n; echo err $n >&2; done; printf 'sk_test'; exit 7",
      "seq 200000",
      "printf 'é\\0\\036abp'; echo x >> /dev/stderr",
      "yes | head -n 2",
      "cd sub",
    ];
    const bare = commands.map(box.shell);
    box.start();
    rmSync(join(box.folder, "cwd"));
    expect(commands.map(box.shell)).toEqual(bare);
    expect(box.read("../cwd")).toBe(`${box.project}/sub\n`);
    const apart = box.run(shell, ["-c", box.commandLine("echo out; cat .env >&2; exit 4")]);
    expect(apart).toEqual({ status: 4, stdout: "out\n", stderr: MASKED });
  });

  test.skipIf(shell === SHELLS.bash && isOldBash)(
    "needs no filter for a quick command with no secret, and keeps its every byte",
    async () => {
      const bytes = Buffer.from(Array.from({ length: 255 }, (_, index) => index + 1));
      const box = session(shell, { bytes });
      box.start();
      // The filter that the shell would start now only says that it was started.
      const script = join(
        box.home,
        ".local/state/abp-recipes/gates/sessions/s-s.project.mask-filter.sh",
      );
      const saysSo = box.read(script).replace(/\S+\/node /, "echo filter; : ");
      // On a busy machine no command is quick, so the shell is given longer to wait for its end.
      box.write(script, saysSo.replace(/ -t 0\.\d+/g, " -t 60"));
      const run = (command) =>
        box.run(shell, ["-c", box.commandLine(command)], {
          encoding: "latin1",
          env: { LANG: "C.UTF-8" },
        });
      await expect
        .poll(() => run("cat bytes; echo; echo warning >&2; exit 3"), { timeout: 20_000 })
        .toEqual({ status: 3, stdout: `${bytes.toString("latin1")}\n`, stderr: "warning\n" });
      expect(run("cat .env").stdout).toMatch(/^filter/);
    },
  );

  test("does not wait for a background job, and masks what it prints later", async () => {
    const box = session(shell);
    box.start();
    const job = "(until [ -f go ] || [ ! -f .env ]; do sleep 0.1; done; cat .env) & echo started";
    expect(box.shell(job)).toEqual({ status: 0, output: "started\n" });
    box.write("go", "");
    await expect.poll(() => box.read("../output"), { timeout: 20_000 }).toBe(`started\n${MASKED}`);
  });

  test("passes output on while the command runs", async () => {
    const box = session(shell);
    box.start();
    const line = box.commandLine(
      "printf 'Ready: '; until [ -f go ] || [ ! -f .env ]; do sleep 0.1; done",
    );
    const child = spawn(shell, ["-c", line], { cwd: box.project, env: box.env });
    expect(String(await once(child.stdout, "data"))).toBe("Ready: ");
    box.write("go", "");
    expect(await once(child, "exit")).toEqual([0, null]);
  });

  test("lets a command run when it is broken, and the gate stops counting on it", () => {
    const box = session(shell);
    box.start();
    const runtime = box.read(".abp/runtime.cjs");
    const command = "(until [ ! -f .env ]; do sleep 0.1; done) & echo one; printf two; exit 5";
    for (const broken of ["throw new Error()", ""]) {
      box.write(".abp/runtime.cjs", broken);
      expect(box.shell(command)).toEqual({ status: 5, output: "one\ntwo" });
    }
    rmSync(join(box.project, ".abp/runtime.cjs"));
    expect(box.shell(command)).toEqual({ status: 5, output: "one\ntwo" });
    box.write(".abp/runtime.cjs", runtime);
    expect(box.gate(HANDS_ON)).toMatch(/^deny/);
    box.shell("true");
    expect(box.gate(HANDS_ON)).toBe("allow");
  });
});

test("the gate counts on masking only in a session and a tool that have the filter", () => {
  const box = session();
  expect(box.gate(HANDS_ON)).toMatch(/^deny/);
  box.start({ CLAUDE_ENV_FILE: "" });
  box.start({ COPILOT_CLI: "1" });
  expect(box.gate(HANDS_ON)).toMatch(/^deny/);
  box.start();
  expect(box.gate(HANDS_ON)).toBe("allow");
  expect(box.gate("cut -d= -f1 .env")).toBe("allow");
  expect(box.gate("cat .env")).toMatch(/^deny/);
  const call = { tool_name: "PowerShell", tool_input: { command: HANDS_ON } };
  expect(box.runLine(box.hookLine("PreToolUse"), call).stdout).toContain('"deny"');
});

test("a file outside the project is masked once the gate lets a call use it", () => {
  const box = session();
  box.write("../other/.env", "OTHER_TOKEN=far-away-77\n");
  box.start();
  const command = "env $(cat ../other/.env) node -p process.env.OTHER_TOKEN";
  expect(box.gate(command)).toBe("allow");
  expect(box.shell(command).output).toBe(`${MASK}\n`);
});

test("a file deep in a large tree is masked", () => {
  const box = session(SHELLS.bash, { "a/b/c/.env": "DEEP_TOKEN=deep-down-77\n" });
  box.run("sh", ["-c", "cd a && seq 3000 | xargs touch"]);
  box.start();
  expect(box.shell("cat a/b/c/.env").output).toBe(`DEEP_TOKEN=${MASK}\n`);
});

test("another tool's result keeps its shape, and one with no secret is left alone", () => {
  const box = session();
  const after = (text) =>
    box.hook("PostToolUse", {
      tool_name: "mcp__db__query",
      tool_input: {},
      tool_response: [{ type: "text", text, rows: 1 }],
    });
  expect(after(`key ${KEY}`).hookSpecificOutput.updatedToolOutput).toEqual([
    { type: "text", text: `key ${MASK}`, rows: 1 },
  ]);
  expect(after("port 3000")).toEqual({});
});

test("a user's install and a project's both mask", () => {
  const box = session(SHELLS.bash, {
    "user.md": masking("`*.token`"),
    "ci.token": "ci-token-77\n",
  });
  box.install("--claude", "2.1.358", "--scope", "user", "--policy", "user.md");
  box.start();
  const line = '/bin/sh "$HOME/.abp/user/hook.sh" claude-code mask';
  const env = { CLAUDE_ENV_FILE: join(box.folder, "setup.sh") };
  box.runLine(line, { hook_event_name: "SessionStart" }, { env });
  expect(box.shell("cat .env ci.token; exit 3")).toEqual({
    status: 3,
    output: `${MASKED}${MASK}\n`,
  });
  const reply = box.hook("PostToolUse", { tool_response: `${KEY} ci-token-77` });
  expect(reply.hookSpecificOutput.updatedToolOutput).toBe(`${MASK} ${MASK}`);
});

test("a prompt is stopped only for a mention of a covered file", () => {
  const box = session(SHELLS.bash, { "my app/.env": DOTENV });
  const decide = (prompt) => box.hook("UserPromptSubmit", { prompt }).decision;
  for (const prompt of ["@.env", "See @./.env, please", "@.env#L1-2", 'In @"my app/.env"'])
    expect(decide(prompt), prompt).toBe("block");
  for (const prompt of ["@.env.example", "Is .env ignored?", "me@.env", "Create @.env.test"])
    expect(decide(prompt), prompt).toBeUndefined();
});

test("`try` counts on masking unless the project's install lacks it", () => {
  const box = project({ "ABP.md": rule("`.env`"), ".env": DOTENV });
  expect(box.abp(["try", HANDS_ON]).status).toBe(0);
  box.install("--claude", "2.1.100");
  expect(box.abp(["try", HANDS_ON]).status).toBe(1);
  box.write("ABP.md", masking("`.env`"));
  box.install();
  expect(box.abp(["try", HANDS_ON]).status).toBe(0);
});
