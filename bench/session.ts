import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { shellQuote } from "../src/system/shell-quote.ts";
import { CLI, type Process, runOnce, type Scratch } from "./compare.ts";

const hooksSchema = z.record(
  z.string(),
  z.array(
    z.object({
      matcher: z.string().default(""),
      hooks: z.array(z.object({ command: z.string() })),
    }),
  ),
);

/** A Claude Code session in an installed project, as the processes that the CLI would start. */
export interface Session {
  /** The hooks of an event of a shell call. They run side by side, as in the CLI. */
  hooks(event: string, command?: string): Process;
  shell(command: string): Process;
}

/** Installs the policy and starts a session. `recipe` is set on every rule that has a kind. */
export function startSession(scratch: Scratch, policy: string, recipe?: string): Session {
  const { project } = scratch;
  const pinned = recipe ? policy.replace(/ {2}- kind: .*/g, `$&\n  - recipe: ${recipe}`) : policy;
  writeFileSync(join(project, "ABP.md"), pinned);
  runOnce(scratch, { command: [process.execPath, CLI, "install", "--yes", "--claude", "2.1.358"] });
  const settings = JSON.parse(readFileSync(join(project, ".claude/settings.json"), "utf8"));
  const groups = hooksSchema.parse(settings.hooks);
  const startFile = join(project, "..", "start.sh");
  writeFileSync(startFile, "");

  function hooks(event: string, command = ""): Process {
    const input = JSON.stringify({
      session_id: "bench",
      hook_event_name: event,
      cwd: project,
      tool_name: "Bash",
      tool_input: { command },
      tool_response: { stdout: "", stderr: "" },
    });
    const lines = (groups[event] ?? [])
      .filter(({ matcher }) => !event.includes("Tool") || new RegExp(matcher).test("Bash"))
      .flatMap((group) => group.hooks.map((hook) => hook.command));
    const inputFile = join(project, "..", `${event}.json`);
    writeFileSync(inputFile, input);
    const [only, second] = new Set(lines);
    const together = lines.map((line) => `sh -c ${shellQuote(line)} <${shellQuote(inputFile)} &`);
    const script = only && !second ? only : `${together.join(" ")} wait`;
    const env = { CLAUDE_PROJECT_DIR: project, CLAUDE_ENV_FILE: startFile };
    return {
      command: ["sh", "-c", script],
      input: second ? undefined : input,
      cwd: project,
      env: { ...scratch.env, ...env },
    };
  }
  runOnce(scratch, hooks("SessionStart"));
  return {
    hooks,
    shell: (command) => ({
      command: ["bash", "-c", `${readFileSync(startFile, "utf8")}\n${command} 2>&1`],
      cwd: project,
      env: scratch.env,
    }),
  };
}
