import { basename, dirname, resolve } from "pathe";
import type { Action, ToolCall } from "../../../model/tool-call.ts";
import type { Effect } from "../../../shell/effect.ts";
import { programEffects, redirectEffects, workingFolder } from "../../../shell/effects.ts";
import { LimitError } from "../../../shell/limits.ts";
import { type Glob, isKnown, type ShellCommand } from "../../../shell/line.ts";
import { pathFrom, unnormalizedPathFrom } from "../../../shell/paths.ts";
import { stringAt } from "../../../system/json.ts";
import { normalizePath } from "../../../system/paths.ts";
import { oncePerCall, type ParsedCall } from "../parsed-call.ts";
import type { World } from "../world.ts";
import { expandGlob } from "./listing.ts";

const MAX_EFFECTS = 10_000;

/** No file system takes a longer path. */
const MAX_PATH = 4096;

/** An effect, with the paths that it affects. */
export interface Target extends Effect {
  /** Absolute: each as it is written, and with its links followed. */
  paths: string[];
  /** False when it may affect other paths too. */
  complete: boolean;
  /** The paths came from a final `*` or `.*`, and were not asked for by name. */
  fromBareWildcard?: boolean;
  /** The command that has the effect, for a shell call. */
  command?: ShellCommand;
}

interface LocatedEffect {
  effect: Effect;
  cwd: string;
  command?: ShellCommand;
}

function actionEffects(action: Action, { input }: ToolCall, home: string): Effect[] {
  if (action.type === "shell") return [];
  const path = action.path.replace(/^~(?=\/|$)/, () => home);
  if (action.type === "write") return [{ ...action, access: "write", path }];
  if (action.type !== "search") return [{ access: action.type, path }];
  const globs = action.glob?.split(/\s+|,(?![^{]*\})/).filter(Boolean) ?? [];
  const pattern = action.pattern ?? stringAt(input, "pattern");
  const search = {
    include: globs.filter((glob) => !glob.startsWith("!")),
    exclude: globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)),
    skipsHidden: false,
    skipsIgnored: !action.readsIgnored,
    patterns: pattern === undefined ? undefined : [pattern],
  };
  return [{ access: "read", path, below: "all", search }];
}

function listEffects({ call, line, place }: ParsedCall): LocatedEffect[] {
  const byTools = call.actions.flatMap((action) => actionEffects(action, call, place.home));
  const byCommands = line.commands
    .filter((command) => !command.elsewhere)
    .flatMap((command) => [
      ...redirectEffects(command).map((effect) => ({ effect, cwd: command.cwd, command })),
      ...programEffects(command, line).map((effect) => ({
        effect,
        cwd: workingFolder(command),
        command,
      })),
    ]);
  return [...byTools.map((effect) => ({ effect, cwd: call.cwd })), ...byCommands];
}

/** Git matches a path's wildcards itself, and at any depth. */
function findGlob(
  { effect: { path }, command }: LocatedEffect,
  { line }: ParsedCall,
): Glob | undefined {
  if (command?.program !== "git" || !path.includes("*")) return line.globs.get(path);
  return { pattern: path.replace(/[^/]*$/, "**/$&"), dot: true };
}

async function resolveTarget(
  located: LocatedEffect,
  parsed: ParsedCall,
  world: World,
): Promise<Target> {
  const { effect, cwd, command } = located;
  const { path, access, names } = effect;
  const written = pathFrom(cwd, path);
  const target = { ...effect, command, paths: [written], complete: isKnown(written) };
  if (path === "" || written.length > MAX_PATH) return { ...target, paths: [] };
  if (!target.complete) return target;

  let paths = [unnormalizedPathFrom(cwd, path)];
  const glob = findGlob(located, parsed);
  if (glob) {
    const listing = await oncePerCall(parsed, `glob ${cwd} ${glob.pattern}`, () =>
      expandGlob(glob, cwd, world),
    );
    target.complete = listing.complete;
    if (listing.paths.length > 0) paths = listing.paths;
  } else if (
    names &&
    (path.endsWith("/") || names.length > 1 || (await world.stat(written))?.isFolder)
  ) {
    paths = names.map((name) => `${written}/${name}`);
    target.complete = names.every(isKnown);
  }

  const found = new Set<string>();
  for (const each of paths) {
    found.add(normalizePath(each));
    // Deleting a link does not delete its target.
    if (access === "delete" && !path.endsWith("/")) {
      const folder = dirname(each);
      found.add(
        resolve(
          await oncePerCall(parsed, `real ${folder}`, () => world.realPath(folder)),
          basename(each),
        ),
      );
    } else {
      found.add(await oncePerCall(parsed, `real ${each}`, () => world.realPath(each)));
    }
  }
  return {
    ...target,
    paths: [...found],
    fromBareWildcard: glob !== undefined && /(^|\/)\.?\*$/.test(path),
  };
}

type AccessType = "read" | "change";

function filterEffects(accessType: AccessType, parsed: ParsedCall): LocatedEffect[] {
  return oncePerCall(parsed, "effects", () => listEffects(parsed)).filter(
    ({ effect }) => (effect.access === "read") === (accessType === "read"),
  );
}

/** Whether a call would write or delete anything. It does not read the disk. */
export function changesFiles(parsed: ParsedCall): boolean {
  return oncePerCall(parsed, "changes", () => filterEffects("change", parsed).length > 0);
}

/** The targets that a call would read (`read`), or write or delete (`change`). */
export function findTargets(
  accessType: AccessType,
  parsed: ParsedCall,
  world: World,
): Promise<Target[]> {
  return oncePerCall(parsed, `targets ${accessType}`, async () => {
    const located = filterEffects(accessType, parsed);
    if (located.length > MAX_EFFECTS) throw new LimitError("the command names too many files");
    const targets: Target[] = [];
    let count = 0;
    for (const each of located) {
      const target = await resolveTarget(each, parsed, world);
      count += target.paths.length;
      if (count > 20 * MAX_EFFECTS) throw new LimitError("the command names too many files");
      targets.push(target);
    }
    return targets;
  });
}
