import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { condaProgram } from "../support/conda-program.ts";
import { forbid, project } from "../support/installed.ts";

const pwsh = join(condaProgram("pwsh", "powershell"), "pwsh");
const node16 = condaProgram("node16", "nodejs=16");
const SHELLS = {
  sh: ["/bin/sh", "-c"],
  bash: ["/bin/bash", "-c"],
  PowerShell: [pwsh, "-NoProfile", "-NonInteractive", "-Command"],
};

describe.each(Object.entries(SHELLS))("a committed hook line under %s", (_, shell) => {
  function installed(files) {
    const box = project({ "tools/deep/a.txt": "", ...files });
    box.install();
    const line = box.hookLine("PreToolUse");
    return { ...box, judge: (command, options) => box.gate(command, { line, shell, ...options }) };
  }

  test("judges a call from the root and from a subfolder, and obeys ABP_OFF", () => {
    const { judge } = installed({ "ABP.md": forbid("git tag größe") });
    expect(judge("git status")).toBe("allow");
    expect(judge("git tag größe", { from: "tools/deep" })).toMatch(/^deny: .*git tag größe/s);
    expect(judge("git tag größe", { env: { ABP_OFF: "1" } })).toBe("allow");
  });

  test("hands over the policy", () => {
    const { runLine, hookLine } = installed();
    const { stdout } = runLine(hookLine("SessionStart"), { source: "startup" }, { shell });
    expect(JSON.parse(stdout).hookSpecificOutput.additionalContext).toContain("Never run it.");
  });

  test("refuses when the install is gone but the settings still name it, and else does nothing", () => {
    const { judge, project: root } = installed();
    rmSync(join(root, ".abp"), { recursive: true });
    expect(judge("ls", { from: "tools/deep" })).toMatch(/^broken: .*The ABP gate is broken/s);
    rmSync(join(root, ".claude/settings.json"));
    expect(judge("git tag v1")).toBe("allow");
  });

  test("with a broken runtime, refuses all but the commands that look and repair", () => {
    const { judge, write, runLine, hookLine } = installed();
    write(".abp/runtime.cjs", "throw new Error('damaged')");
    expect(judge("git tag v1")).toMatch(/^broken: .*damaged.*these still run/s);
    expect(judge("git status; git tag v1")).toMatch(/^broken/);
    expect(judge('git tag v1 # ,"command":"git status"}')).toMatch(/^broken/);
    expect(judge("git checkout HEAD -- .abp")).toBe("allow");
    expect(judge("npx abp-recipes install --yes")).toBe("allow");
    expect(runLine(hookLine("UserPromptSubmit"), { prompt: "Hi" }, { shell }).status).toBe(1);
  });

  test("passes over a Node 16 that comes first on PATH", () => {
    const { judge, env } = installed();
    const options = { env: { PATH: `${node16}:${env.PATH}` } };
    expect(judge("ls", options)).toBe("allow");
    expect(judge("git tag v1", options)).toMatch(/^deny/);
  });
});

describe("with only Node 16 on PATH", () => {
  /** Hides the machine's own Node, which the launcher would find in the usual folders. */
  function onNode16() {
    const box = project();
    box.install();
    const present = ["/usr/bin/node", "/usr/local/bin/node"].filter((path) => existsSync(path));
    const hidden = [...new Set(present.map((path) => realpathSync(path)))].flatMap((path) => [
      "--ro-bind",
      "/dev/null",
      path,
    ]);
    const shell = ["bwrap", "--dev-bind", "/", "/", ...hidden, ...SHELLS.sh];
    return {
      ...box,
      judge: (command) => box.gate(command, { shell, env: { PATH: `${node16}:/usr/bin:/bin` } }),
    };
  }

  test("the launcher finds a version manager's newer one", () => {
    const { judge, home } = onNode16();
    const node = join(home, ".nvm/versions/node/v24.0.0/bin/node");
    mkdirSync(dirname(node), { recursive: true });
    copyFileSync(process.execPath, node, constants.COPYFILE_FICLONE);
    symlinkSync(join(dirname(process.execPath), "../lib"), join(dirname(node), "../lib"));
    expect(judge("git tag v1")).toMatch(/^deny/);
  });

  test("or says which is needed", () => {
    expect(onNode16().judge("ls")).toMatch(/^broken: abp-recipes needs Node 20 or later/);
  });
});

test.each([
  ["--codex", ".codex/hooks.json", "PreToolUse", "Bash"],
  ["--gemini", ".gemini/settings.json", "BeforeTool", "run_shell_command"],
  ["--copilot", ".github/hooks/abp.json", "PreToolUse", "Bash"],
])("the line for %s works under PowerShell too", (flag, file, event, tool) => {
  const { install, hookLine, runLine } = project();
  install(flag, "latest");
  const input = { tool_name: tool, tool_input: { command: "git tag v1" } };
  expect(runLine(hookLine(event, file), input, { shell: SHELLS.PowerShell }).stdout).toContain(
    "Refused by rule 1",
  );
});
