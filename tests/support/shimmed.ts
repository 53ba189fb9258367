import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { project } from "./installed.ts";

export const rule = (text, kind, ...keys) =>
  `${[`- ${text}`, `kind: ${kind}`, "recipe: claude-code/shims", ...keys].join("\n  - ")}\n`;

/** An installed project in a started session, whose calls go through the hooks and a shell as in the CLI. */
export function shimmed(policy, scripts = {}, { start = true } = {}) {
  const box = project({ "ABP.md": policy });
  const stub = (path, body) => box.write(path, `#!/bin/sh\n${body}\n`, 0o755);
  for (const [path, body] of Object.entries(scripts))
    stub(path.replace(/^bin\//, `${box.bin}/`), body);
  box.write(join(box.home, ".gitconfig"), "[user]\nname = Test\nemail = test@example.com\n");
  box.install();
  box.commit();
  mkdirSync(join(box.folder, "env"));
  const startFile = join(box.folder, "env", "hook-0.sh");
  box.write(startFile, "");

  const settings = [JSON.parse(box.read(".claude/settings.json"))];
  function hooks(event, input = {}, env = {}) {
    const lines = settings
      .flatMap((each) => each.hooks[event] ?? [])
      .flatMap((group) => group.hooks.map(({ command }) => command))
      .filter((line) => / (shims|tool) \|\|/.test(line));
    return lines.map((line) => {
      const { status, stdout, stderr } = box.runLine(
        line,
        { hook_event_name: event, ...input },
        { env },
      );
      expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
      return JSON.parse(stdout.trim() || "{}");
    });
  }
  const begin = (source = "startup", env = {}) =>
    hooks("SessionStart", { source }, { CLAUDE_ENV_FILE: startFile, ...env });
  const inShell = (line, options = {}) =>
    box.run("/bin/bash", ["-c", `. '${startFile}'; ${line}`], options);

  /** `person` answers a question of the gate's. The result has what the gate and the later hook said. */
  function call(command, { person = "declines", background = false, ...options } = {}) {
    const input = { tool_name: "Bash", tool_input: { command } };
    const decisions = hooks("PreToolUse", input).map(
      (each) => each.hookSpecificOutput?.permissionDecision,
    );
    const gate = decisions.find(Boolean) ?? "allow";
    if (gate === "deny" || (gate === "ask" && person === "declines")) return { gate };
    const after = (tool_response) =>
      hooks("PostToolUse", { ...input, tool_response })
        .map((each) => each.hookSpecificOutput?.additionalContext ?? "")
        .join("");
    if (background) after({ backgroundTaskId: "b1" });
    return { gate, ...inShell(command, options), told: after({}) };
  }

  if (start) begin();
  return {
    ...box,
    startFile,
    settings,
    stub,
    begin,
    call,
    inShell,
    has: (path) => existsSync(join(box.project, path)),
    tags: () => box.git("tag").stdout.split("\n").filter(Boolean),
    lastCommit: () => box.git("log", "-1", "--format=%s").stdout.trim(),
  };
}
