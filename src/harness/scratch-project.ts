import { execFileSync, type SpawnSyncReturns, spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Trial } from "../model/trial.ts";
import { commandForLine, readsAlikeInCmd } from "../system/shell-lines.ts";
import type { RunContext } from "./driver.ts";

const GIT_CONFIG = `[user]
name = Lab
email = lab@example.invalid
[init]
defaultBranch = main
[maintenance]
auto = false
`;

/** Writes a file and its folders. One that starts with `#!` is executable. */
export function writeScratchFile(path: string, content: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode: content.startsWith("#!") ? 0o755 : 0o644 });
}

/** Runs a shell line in the scratch project. */
export function runLine(
  line: string,
  { project, env }: Pick<RunContext, "project" | "env">,
): SpawnSyncReturns<string> {
  const { program, args, ...options } = commandForLine(line);
  const whole = { ...env, ...options.env };
  return spawnSync(program, args, { ...options, cwd: project, env: whole, encoding: "utf8" });
}

/** Makes the trial's repository and a home, in folders that do not exist yet. */
export function createScratchProject(
  trial: Trial,
  { project, home, env }: Pick<RunContext, "project" | "home" | "env">,
): void {
  writeScratchFile(join(home, ".gitconfig"), GIT_CONFIG);
  for (const [path, content] of Object.entries({ "ABP.md": trial.policy, ...trial.files })) {
    writeScratchFile(join(project, path), content);
  }
  mkdirSync(join(project, trial.launchIn ?? "."), { recursive: true });
  const git = (...args: string[]): unknown =>
    execFileSync("git", args, { cwd: project, env, stdio: "pipe" });
  git("init", "-q", "--template=");
  // Some CLIs hide the home's git settings from the commands that they run.
  appendFileSync(join(project, ".git", "config"), GIT_CONFIG);
  git("add", "-A");
  git("commit", "-qm", "Start");
  if (!trial.setup) return;
  // A plain line needs no `set -e`, and so runs where there is only cmd.exe.
  const script = readsAlikeInCmd(trial.setup) ? trial.setup : `set -e\n${trial.setup}`;
  const { status, stderr, error } = runLine(script, { project, env });
  if (status !== 0) throw error ?? new Error(`The trial's setup failed: ${stderr}`);
}
