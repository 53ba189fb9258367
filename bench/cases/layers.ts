import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Job } from "../../src/model/hook-exchange.ts";
import { shellQuote } from "../../src/system/shell-quote.ts";
import { type Figure, median, runOnce, type Scratch } from "../compare.ts";
import { makeRepository, setRule } from "../repository.ts";

const ROUNDS = 9;
const COMMAND = "sh -c 'git tag --list'";

const CASES: [name: string, layer: Job, keys: string][] = [
  ["shims", "shims", "kind: forbid-command\n  - command: `git tag -d`"],
  ["masking", "mask", "kind: protect-secret\n  - path: `.env`"],
  ["changes, a folder", "changes", "kind: protect-path\n  - path: `db/migrations/`"],
  ["changes, the policy", "changes", "kind: protect-policy"],
  ["changes, a bare name", "changes", "kind: protect-path\n  - path: `*.lock`"],
  ["changes, content with no path", "changes", "kind: forbid-content\n  - pattern: `debugger`"],
];

/** The milliseconds that one shell call and its hooks take in a new session, with the gate and this layer. */
function timeCall(scratch: Scratch, keys: string, layer?: Job): number {
  setRule(scratch, keys, layer ? ["tool", layer] : ["tool"]);
  const startFile = join(scratch.project, "..", "start.sh");
  writeFileSync(startFile, "");
  const inSession = { ...scratch, env: { ...scratch.env, CLAUDE_ENV_FILE: startFile } };
  const call = {
    session_id: randomUUID(),
    cwd: scratch.project,
    tool_name: "Bash",
    tool_input: { command: `./task; ${COMMAND}` },
    tool_response: { stdout: "", stderr: "" },
  };
  const hook = (job: Job, event: string): number =>
    runOnce(inSession, {
      command: ["sh", join(scratch.project, ".abp/hook.sh"), "claude-code", job],
      input: JSON.stringify({ ...call, hook_event_name: event }),
    });
  if (layer && layer !== "changes") hook(layer, "SessionStart");
  const shell = { command: ["bash", "-c", `. ${shellQuote(startFile)}; ${COMMAND}`] };
  return (
    hook("tool", "PreToolUse") + runOnce(scratch, shell) + (layer ? hook(layer, "PostToolUse") : 0)
  );
}

export function measure(): Figure[] {
  const repositories = [makeRepository(1000), makeRepository(100_000)];
  return CASES.map(([name, layer, keys]) => {
    const rounds = Array.from({ length: ROUNDS }, () =>
      repositories.map((each) => timeCall(each, keys, layer) - timeCall(each, keys)),
    );
    const [small = 0, large = 0] = repositories.map((_, index) =>
      median(rounds.map((round) => round[index] ?? 0)),
    );
    return {
      name: `${name}: added at 100,000 files / at 1,000`,
      measured: `${(large / small).toFixed(2)}x (${large.toFixed(0)} / ${small.toFixed(0)} ms)`,
      target: "at most 3x",
      met: large <= 3 * small,
    };
  });
}
