import { basename } from "pathe";
import type { Rule } from "../../model/policy.ts";
import type { ShellCommand } from "../../shell/line.ts";
import { pathFrom } from "../../shell/paths.ts";
import { writeEffects } from "../../shell/programs/writes.ts";
import { globBases, type PathSet, rulePathSet } from "../gate/files/path-set.ts";
import type { Target } from "../gate/files/targets.ts";
import type { ParsedCall } from "../gate/parsed-call.ts";
import { otherWorktrees, rootsAround } from "../gate/worktrees.ts";
import type { World } from "../gate/world.ts";
import {
  HIDDEN,
  inputExposure,
  loadedExposure,
  readerExposure,
  SHOWN,
  type Trace,
  withInnerCommands,
} from "./exposure.ts";
import { classifyHandling } from "./programs.ts";

/** One rule's view of one call. */
export interface Judging {
  rule: Rule;
  parsed: ParsedCall;
  world: World;
}

/** The rule's set, for a call that affects these paths. */
export async function secretSet(
  paths: string[],
  { rule, parsed, world }: Judging,
): Promise<PathSet> {
  const roots = await rootsAround(paths, parsed, world);
  return rulePathSet(rule, { ...globBases(roots, world), anywhere: true });
}

/** Those of the paths that the rule covers once their links are followed. */
async function filterCovered(paths: string[], judging: Judging): Promise<string[]> {
  const real = await Promise.all(paths.map((path) => judging.world.realPath(path)));
  const set = await secretSet(real, judging);
  return paths.filter((_, index) => set.has(real[index] ?? ""));
}

async function startTrace(secret: string, judging: Judging): Promise<Trace> {
  const { line } = judging.parsed;
  const written = line.commands.flatMap((command) => [
    ...(command.sink.to === "files" ? command.sink.paths : []),
    ...writeEffects(command).map(({ path }) => pathFrom(command.cwd, path)),
  ]);
  const covered = await filterCovered(written, judging);
  const text = await judging.world.read(secret);
  return {
    line,
    covers: (path) => covered.includes(path),
    definedNames: text === undefined ? undefined : (text.match(/\b\w+(?=\+?=)/g) ?? []),
    followed: new Map(),
  };
}

async function isCopyCovered(
  secret: string,
  destination: string,
  judging: Judging,
): Promise<boolean> {
  const { parsed, world } = judging;
  const isMade = parsed.line.commands.some(
    ({ program, args, cwd }) =>
      program === "mkdir" && args.some((arg) => pathFrom(cwd, arg) === destination),
  );
  const isFolder =
    isMade ||
    (await world.stat(destination))?.isFolder ||
    (await otherWorktrees(parsed, world)).some(({ top }) => top === destination);
  const copy = isFolder ? `${destination}/${basename(secret)}` : destination;
  return (await filterCovered([copy], judging)).length > 0;
}

/** Has the file's values masked in the call's result. Returns false where that cannot be done. */
function ensureMasked(path: string, world: World): boolean {
  return world.masksSecrets && (world.maskFile?.(path) ?? true);
}

/** Whether reading the secret at `path`, as the target does, may bring a value to the model. */
export async function reachesModel(
  target: Target,
  path: string,
  judging: Judging,
): Promise<boolean> {
  const { command, copiedTo, asInput } = target;
  if (!command) return true;
  if (copiedTo !== undefined)
    return !(await isCopyCovered(path, pathFrom(command.cwd, copiedTo), judging));
  // The gate knows that such a program reads the file, and not what becomes of the text.
  if (!asInput && classifyHandling(command) === "unknown") return true;

  const trace = await startTrace(path, judging);
  const exposure = asInput
    ? inputExposure(withInnerCommands(command, trace.line), trace)
    : readerExposure(command, trace);
  return exposure === SHOWN || (exposure !== HIDDEN && !ensureMasked(path, judging.world));
}

/** Whether a line goes on to show a variable that it sources from the secret at `path`. */
export async function showsSourced(
  source: ShellCommand,
  path: string,
  judging: Judging,
): Promise<boolean> {
  ensureMasked(path, judging.world);
  return loadedExposure(source, await startTrace(path, judging)) === SHOWN;
}
