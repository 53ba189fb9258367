import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { functionShimsScript } from "../../src/runtime/shims/function-shims.ts";
import { condaProgram } from "../support/conda-program.ts";
import { rule, shimmed } from "../support/shimmed.ts";

const POLICY =
  rule("Never tag.", "forbid-command", "command: `git tag`") +
  rule("Never wipe.", "forbid-command", "command: `my-tool wipe`, `absent wipe`");
const SCRIPTS = {
  "bin/my-tool": 'printf "[%s]" "$@"; cat; exit 3',
  release: "git tag b",
};

/** The shims of Git Bash, for the session that `shimmed` began. */
function writeFunctionShims(box) {
  const all = join(box.home, ".local/state/abp-recipes/gates/shims");
  const script = functionShimsScript({
    node: process.execPath,
    programs: ["git", "my-tool", "absent"],
    folder: join(all, readdirSync(all)[0]),
    installFolder: join(box.project, ".abp"),
    platform: "claude-code",
    scope: "project",
    env: { HOME: box.home },
    unwatched: ["status"],
  });
  box.write(box.startFile, script);
}

describe.each([
  ["files, in zsh", join(condaProgram("zsh", "zsh"), "zsh"), () => {}],
  ["functions, in bash", "/bin/bash", writeFunctionShims],
])("shims as %s", (_name, shell, prepare) => {
  function start() {
    const box = shimmed(POLICY, SCRIPTS);
    prepare(box);
    const run = (line, options) =>
      box.run(shell, ["-c", `set -u; . '${box.startFile}'; ${line}`], options);
    return { ...box, run };
  }

  test("stop a command that is put together or in a script", () => {
    const box = start();
    for (const line of ["verb=tag; git $verb a", "bash release", "my-tool wipe"]) {
      const { status, stdout, stderr } = box.run(line);
      expect({ line, status, stdout }).toEqual({ line, status: 1, stdout: "" });
      expect(stderr).toMatch(/^Refused by rule \d of ABP.md/);
    }
    expect(box.tags()).toEqual([]);
  });

  test("leave any other call as it is", () => {
    const { run } = start();
    expect(run("my-tool 'a b' '' '*'", { input: "fed" })).toEqual({
      status: 3,
      stdout: "[a b][][*]fed",
      stderr: "",
    });
    expect(run("git status -s && bash --posix -c 'git branch --show-current'")).toEqual({
      status: 0,
      stdout: "main\n",
      stderr: "",
    });
    expect(run("command -v absent").status).toBe(1);
  });
});
