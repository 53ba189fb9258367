import { join } from "node:path";
import { expect } from "vitest";
import { scratch } from "./scratch.ts";

export const ON_NEWEST = ["--claude", "2.1.358"];
export const forbid = (command) =>
  `- Never run it.\n  - kind: forbid-command\n  - command: \`${command}\`\n`;

/** A scratch project, with ways to install, to use git, and to run a hook line as a CLI would. */
export function project(files = {}) {
  const box = scratch({ "ABP.md": forbid("git tag"), ...files });
  const git = (...args) =>
    box.run("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args]);
  const hookLine = (event, file = ".claude/settings.json") =>
    JSON.parse(box.read(file)).hooks[event][0].hooks[0].command;

  function runLine(line, input, { shell = ["/bin/sh", "-c"], from = ".", env = {} } = {}) {
    const cwd = join(box.project, from);
    return box.run(shell[0], [...shell.slice(1), line], {
      cwd,
      env: { CLAUDE_PROJECT_DIR: cwd, ...env },
      input: JSON.stringify({ session_id: "s", cwd, ...input }),
    });
  }

  return {
    ...box,
    git,
    hookLine,
    runLine,
    commit(message = "Work") {
      git("add", "-A");
      expect(git("commit", "-q", "--allow-empty", "-m", message).status).toBe(0);
    },
    install(...flags) {
      const { status, stdout, stderr } = box.abp([
        "install",
        "--yes",
        "--json",
        ...(flags.length ? flags : ON_NEWEST),
      ]);
      expect(status, stderr).toBe(0);
      return JSON.parse(stdout);
    },
    /** `allow`, `deny: REASON`, or `broken: MESSAGE` for a hook line that exits 2. */
    gate(command, { line = hookLine("PreToolUse"), ...options } = {}) {
      const { status, stdout, stderr } = runLine(
        line,
        { tool_name: "Bash", tool_input: { command } },
        options,
      );
      if (status === 2) return `broken: ${stderr}`;
      expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
      const reason =
        stdout.trim() && JSON.parse(stdout).hookSpecificOutput.permissionDecisionReason;
      return reason ? `deny: ${reason}` : "allow";
    },
  };
}
