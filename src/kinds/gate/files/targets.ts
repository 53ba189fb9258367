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

/** An effect, with the files that it lands on. */
export interface Target extends Effect {
  /** Absolute: each as it is written, and with its links followed. */
  paths: string[];
  /** False when it may land on others too. */
  complete: boolean;
  /** A glob swept its paths up, and they were not asked for by name. */
  swept?: boolean;
  /** The command that has the effect, for a shell call. */
  command?: ShellCommand;
}

interface Placed {
  effect: Effect;
  cwd: string;
  command?: ShellCommand;
}

function effectOfAction(action: Action, { input }: ToolCall, home: string): Effect[] {
  if (action.type === "shell") return [];
  const path = action.path.replace(/^~(?=\/|$)/, () => home);
  if (action.type === "write") return [{ ...action, access: "write", path }];
  if (action.type !== "search") return [{ access: action.type, path }];
  const globs = action.glob?.split(/\s+|,(?![^{]*\})/).filter(Boolean) ?? [];
  const pattern = stringAt(input, "pattern");
  const search = {
    include: globs.filter((glob) => !glob.startsWith("!")),
    exclude: globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)),
    skipsHidden: false,
    skipsIgnored: true,
    patterns: pattern === undefined ? undefined : [pattern],
  };
  return [{ access: "read", path, below: "all", search }];
}

function effectsOf({ call, line, place }: ParsedCall): Placed[] {
  const byTools = call.actions.flatMap((action) => effectOfAction(action, call, place.home));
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
function globOf({ effect: { path }, command }: Placed, { line }: ParsedCall): Glob | undefined {
  if (command?.program !== "git" || !path.includes("*")) return line.globs.get(path);
  return { pattern: path.replace(/[^/]*$/, "**/$&"), dot: true };
}

async function targetOf(placed: Placed, subject: ParsedCall, world: World): Promise<Target> {
  const { effect, cwd, command } = placed;
  const { path, access, names } = effect;
  const written = pathFrom(cwd, path);
  const target = { ...effect, command, paths: [written], complete: isKnown(written) };
  if (path === "" || written.length > MAX_PATH) return { ...target, paths: [] };
  if (!target.complete) return target;

  let paths = [unnormalizedPathFrom(cwd, path)];
  const glob = globOf(placed, subject);
  if (glob) {
    const listing = await oncePerCall(subject, `glob ${cwd} ${glob.pattern}`, () =>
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
    // To delete a link is not to delete what it points at.
    if (access === "delete" && !path.endsWith("/")) {
      const folder = dirname(each);
      found.add(
        resolve(
          await oncePerCall(subject, `real ${folder}`, () => world.realPath(folder)),
          basename(each),
        ),
      );
    } else {
      found.add(await oncePerCall(subject, `real ${each}`, () => world.realPath(each)));
    }
  }
  return { ...target, paths: [...found], swept: glob !== undefined && /(^|\/)\.?\*$/.test(path) };
}

type Which = "read" | "change";

function effectsThat(which: Which, subject: ParsedCall): Placed[] {
  return oncePerCall(subject, "effects", () => effectsOf(subject)).filter(
    ({ effect }) => (effect.access === "read") === (which === "read"),
  );
}

/** Whether a call would write or delete anything. That takes no look at the disk. */
export function changesFiles(subject: ParsedCall): boolean {
  return oncePerCall(subject, "changes", () => effectsThat("change", subject).length > 0);
}

/** What a call would read, or else what it would write or delete. */
export function findTargets(which: Which, subject: ParsedCall, world: World): Promise<Target[]> {
  return oncePerCall(subject, `targets ${which}`, async () => {
    const placed = effectsThat(which, subject);
    if (placed.length > MAX_EFFECTS) throw new LimitError("the command names too many files");
    const targets: Target[] = [];
    let count = 0;
    for (const each of placed) {
      const target = await targetOf(each, subject, world);
      count += target.paths.length;
      if (count > 20 * MAX_EFFECTS) throw new LimitError("the command names too many files");
      targets.push(target);
    }
    return targets;
  });
}
