import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { packageFile } from "../src/system/package-files.ts";

/** One line of the report. */
export interface Figure {
  name: string;
  measured: string;
  /** The target, in words. */
  target?: string;
  met?: boolean;
}

export const CLI = packageFile("dist", "cli.cjs");

/** A scratch home and project, and the environment that goes with them. */
export interface Scratch {
  project: string;
  env: Record<string, string>;
}

export function makeScratch(): Scratch {
  const home = mkdtempSync(join(tmpdir(), "abp-bench-"));
  process.once("exit", () => rmSync(home, { recursive: true, force: true }));
  const project = join(home, "project");
  mkdirSync(join(project, ".git"), { recursive: true });
  writeFileSync(join(project, "empty.js"), "");
  return { project, env: { HOME: home, PATH: `${dirname(process.execPath)}:/usr/bin:/bin` } };
}

export interface Process {
  command: string[];
  input?: string;
  /** In place of the scratch project's. */
  cwd?: string;
  env?: Record<string, string>;
}

/** Runs a process to its end, and throws if it fails. Returns the milliseconds that it took. */
export function runOnce(scratch: Scratch, given: Process): number {
  const { command, input, cwd = scratch.project, env = scratch.env } = given;
  const [program = "", ...args] = command;
  const started = performance.now();
  const { status, stderr } = spawnSync(program, args, { cwd, env, input });
  if (status !== 0) throw new Error(`${command.join(" ")} exited ${status}: ${stderr}`);
  return performance.now() - started;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

const ROUNDS = 41;

export interface Case extends Process {
  name: string;
  /** Their times are added. */
  followedBy?: Process[];
  /** The same work without us, whose time is taken off. */
  less?: Process;
  atMost?: number;
}

/** Times whole processes in turn with an empty Node script, so that noise falls on all alike. */
export function againstEmptyNode(scratch: Scratch, cases: Case[]): Figure[] {
  const time = ({ followedBy = [], less, ...first }: Case): number =>
    [first, ...followedBy].reduce((sum, each) => sum + runOnce(scratch, each), 0) -
    (less ? runOnce(scratch, less) : 0);
  const all = [{ name: "empty", command: [process.execPath, "empty.js"] }, ...cases];
  const rounds = Array.from({ length: ROUNDS }, () => all.map(time));
  const [empty = 0, ...medians] = all.map((_, index) =>
    median(rounds.map((round) => round[index] ?? 0)),
  );
  return cases.map(({ name, atMost }, index) => {
    const taken = medians[index] ?? Number.NaN;
    const ratio = taken / empty;
    return {
      name,
      measured: `${ratio.toFixed(2)}x (${taken.toFixed(1)} / ${empty.toFixed(1)} ms)`,
      ...(atMost ? { target: `at most ${atMost}x`, met: ratio <= atMost } : {}),
    };
  });
}
