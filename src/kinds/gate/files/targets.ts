import { basename, dirname } from "pathe";
import type { Action, ToolCall } from "../../../model/tool-call.ts";
import type { Effect } from "../../../shell/effect.ts";
import { programEffects, redirectEffects, workingFolder } from "../../../shell/effects.ts";
import { LimitError } from "../../../shell/limits.ts";
import { type Glob, isKnown, type ShellCommand } from "../../../shell/line.ts";
import { pathFrom, unnormalizedPathFrom } from "../../../shell/paths.ts";
import { stringAt } from "../../../system/json.ts";
import { normalizePath, resolvePath } from "../../../system/paths.ts";
import { oncePerCall, type ParsedCall } from "../parsed-call.ts";
import type { World } from "../world.ts";
import { listWithGit } from "./git-listing.ts";
import { expandGlob } from "./listing.ts";

const MAX_EFFECTS = 10_000;

/** The links among more matches of one glob than this are not followed, since that is slow. */
const MAX_FOLLOWED_PATHS = 10_000;

/** No file system takes a longer path. */
const MAX_PATH = 4096;

/** An effect, with the paths that it affects. */
export interface Target extends Effect {
  /** Absolute: each as it is written, and with its links followed. */
  paths: string[];
  /** Those of `paths` that are folders, where that is known. */
  folders?: Set<string>;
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
  const path = action.path.replace(/^~(?=[\\/]|$)/, () => home);
  if (action.type === "write") return [{ ...action, access: "write", path }];
  if (action.type === "delete") return [{ access: "delete", path, below: "all" }];
  if (action.type === "read") return [{ access: "read", path }];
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
  const glob = line.globs.get(path);
  if (glob?.find || command?.program !== "git" || !path.includes("*")) return glob;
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
  const target: Target = { ...effect, command, paths: [written], complete: isKnown(written) };
  if (path === "" || written.length > MAX_PATH) return { ...target, paths: [] };
  if (!target.complete) return target;

  if (effect.listedBy) {
    // Without git, a removal may affect anything below the folder, and there is no patch to print.
    if (!world.git) return access === "read" ? { ...target, paths: [] } : target;
    const listing = await listWithGit(effect.listedBy, cwd, parsed, world);
    return { ...target, ...listing, below: access === "read" ? undefined : "all" };
  }

  let paths = [unnormalizedPathFrom(cwd, path)];
  const glob = findGlob(located, parsed);
  if (glob) {
    const listing = await oncePerCall(parsed, `glob ${cwd} ${glob.dot} ${path}`, () =>
      expandGlob(glob, cwd, parsed, world),
    );
    target.complete = listing.complete;
    target.fromBareWildcard = /(^|\/)\.?\*$/.test(path);

    if (listing.paths.length > MAX_FOLLOWED_PATHS) return { ...target, ...listing };
    if (listing.paths.length > 0 || glob.find) paths = listing.paths;
  } else if (
    names &&
    (path.endsWith("/") || names.length > 1 || (await world.stat(written))?.isFolder)
  ) {
    paths = names.map((name) => unnormalizedPathFrom(written, `./${name}`));
    target.complete = names.every(isKnown);
  }

  const found = new Set<string>();
  for (const each of paths) {
    found.add(normalizePath(each));
    // Deleting a link does not delete its target.
    if (access === "delete" && !path.endsWith("/")) {
      const folder = dirname(each);
      found.add(
        resolvePath(
          await oncePerCall(parsed, `real ${folder}`, () => world.realPath(folder)),
          basename(each),
        ),
      );
    } else {
      found.add(await oncePerCall(parsed, `real ${each}`, () => world.realPath(each)));
    }
  }
  return { ...target, paths: [...found] };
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
      count += Math.min(target.paths.length, MAX_FOLLOWED_PATHS);
      if (count > 20 * MAX_EFFECTS) throw new LimitError("the command names too many files");
      targets.push(target);
    }
    return targets;
  });
}
