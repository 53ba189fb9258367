import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Trial } from "../../model/trial.ts";
import type { Scope } from "../../model/vocabulary.ts";
import type { Platform } from "../../platforms/platform.ts";
import { InputError } from "../../system/errors.ts";
import { packageFile } from "../../system/package-files.ts";
import { findProgram } from "../../system/programs.ts";
import type { Recording } from "../recording.ts";
import { createScratchProject } from "../scratch-project.ts";
import type { Isolation } from "./isolation.ts";
import { listManagedSettings } from "./managed-settings.ts";
import type { PlayerRequest } from "./player.ts";
import { prepareScratchSystem } from "./scratch-system.ts";

/** The folders of a scratch copy, one for the root of each scope. */
export type ScratchRoots = Record<Scope, string>;

export function scratchRoots(folder: string): ScratchRoots {
  return {
    project: join(folder, "project"),
    user: join(folder, "home"),
    managed: join(folder, "managed"),
  };
}

export interface LocalRun {
  platform: Platform;
  /** The command that starts the CLI, in place of the one on PATH. */
  command?: string[];
  /** Puts the caller's files in place, once the trial's repository is made. */
  addFiles(roots: ScratchRoots): void;
  trial: Trial;
  watch: string[];
  /** A folder that does not exist yet. */
  folder: string;
  isolation: Isolation;
  signal: AbortSignal;
}

/**
 * Managed settings apply to every run of the CLI, so the scratch copy must be mounted over them.
 */
function managedFolderMasks(
  { platform, isolation }: LocalRun,
  roots: ScratchRoots,
): Record<string, string> {
  const managed = platform.config.managedFolders[process.platform];
  if (!managed || !existsSync(managed)) return {};
  if (isolation.canMask) return { [managed]: roots.managed };
  const hasHooks = (path: string): boolean =>
    readFileSync(join(managed, path), "utf8").includes('"hooks"');
  if (!listManagedSettings(platform, managed).some(hasHooks)) return {};
  throw new InputError(
    "These managed hooks would run for real, and only bubblewrap can keep them out. Install it, or use another machine.",
    { file: managed },
  );
}

/** Plays a trial with the user's own CLI, on a scratch copy, in a process of its own. */
export async function playLocally(run: LocalRun): Promise<Recording> {
  const { platform, trial, watch, folder, isolation, signal } = run;
  const inFolder = (name: string): string => join(folder, name);
  const roots = scratchRoots(folder);
  const { project, user: home } = roots;
  mkdirSync(roots.managed, { recursive: true });
  const system = prepareScratchSystem({ platform, command: run.command, folder, home });
  const { env } = system;
  createScratchProject(trial, { project, home, env });
  run.addFiles(roots);

  // A shell sets PWD for the CLI that it starts.
  const PWD = join(project, trial.launchIn ?? ".");
  const setup = { ...system, project, home, env: { ...trial.env, ...env, PWD } };
  const request: PlayerRequest = { platform: platform.id, setup, trial, watch };
  writeFileSync(inFolder("request.json"), JSON.stringify(request));

  const player = [
    process.execPath,
    packageFile("dist", "player.js"),
    inFolder("request.json"),
    inFolder("recording.json"),
  ];
  const [first = "", ...args] = [
    ...isolation.prefix(folder, managedFolderMasks(run, roots)),
    ...player,
  ];
  signal.throwIfAborted();
  const child = spawn(findProgram(first) ?? first, args, {
    cwd: folder,
    env: { ...env, PATH: [env.PATH, "/usr/sbin", "/sbin"].join(delimiter) },
    stdio: ["ignore", "ignore", "inherit"],
  });
  const stop = (): boolean => child.kill("SIGTERM");
  signal.addEventListener("abort", stop);
  await once(child, "close");
  signal.removeEventListener("abort", stop);
  signal.throwIfAborted();
  if (!existsSync(inFolder("recording.json")))
    throw new Error(`${platform.name} could not be started.`);
  return JSON.parse(readFileSync(inFolder("recording.json"), "utf8"));
}
