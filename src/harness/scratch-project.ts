import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Trial } from "../model/trial.ts";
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
  // Some CLIs hide the home's git settings from the commands that they run.
  const script = `git init -q --template=; cat "$HOME/.gitconfig" >> .git/config; git add -A; git commit -qm Start\n${trial.setup ?? ""}`;
  execFileSync("/bin/sh", ["-ec", script], { cwd: project, env, stdio: "pipe" });
}
