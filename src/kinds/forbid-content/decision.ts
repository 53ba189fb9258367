import { isKnown } from "../../shell/line.ts";
import type { FileGuard, TextGuard } from "../gate/file-guard.ts";
import { displayPath } from "../gate/files/display-path.ts";
import { globBases, pathSetFromGlobs } from "../gate/files/path-set.ts";
import { findTargets, type Target } from "../gate/files/targets.ts";
import { type Decision, oncePerCall, unknownIfOpaque } from "../gate/parsed-call.ts";
import { addsMatch } from "../gate/text-changes.ts";
import { cannotTell } from "../gate/verdict.ts";
import { rootsAround } from "../gate/worktrees.ts";

const MAX_FILES = 10_000;

const INSTEAD = "make the change without that text.";

/**
 * The text before and after a write. An edit is applied to the whole file, because it may complete
 * a match with the text around it.
 */
function textBeforeAndAfter({ added = "", removed }: Target, file: string): [string, string] {
  if (removed === undefined) return [file, added];
  if (removed === "" || !file.includes(removed)) return [removed, added];
  return [file, file.replace(removed, () => added)];
}

const text: TextGuard = {
  findBrokenPattern: ({ params }, change, world) =>
    params.pattern?.find((pattern) => addsMatch(pattern, change, world)),
  describe: (patterns, files) => `It added text that matches ${patterns} to ${files}.`,
};

export const searchedFiles: FileGuard = {
  pathSet: ({ params }, roots, world) =>
    pathSetFromGlobs(params.path ?? ["."], params.except ?? [], globBases(roots, world)),
  text,
  remedy: () => INSTEAD,
};

export const decideForbidContent: Decision = async (rule, parsed, world) => {
  const { params } = rule;
  let doubt = unknownIfOpaque(parsed);
  const writes = (await findTargets("change", parsed, world)).filter(({ added }) => added);
  if (writes.length === 0) return doubt;

  const reached = writes.flatMap(({ paths }) => paths);
  const bases = globBases(await rootsAround(reached, parsed, world), world);
  const named = params.path && pathSetFromGlobs(params.path, [], bases);
  const excepted = pathSetFromGlobs(params.except ?? [], [], bases);
  let filesRead = 0;
  for (const target of writes) {
    if (!target.complete) doubt ??= cannotTell("a path is not on the line");
    for (const path of target.paths) {
      if (excepted.has(path) || (named && !named.has(path))) continue;
      filesRead += 1;
      if (filesRead > MAX_FILES) return cannotTell("it changes too many files to read");
      if (!isKnown(target.added ?? "")) doubt ??= cannotTell("the text is not on the line");
      const file = await oncePerCall(parsed, `text ${path}`, () => world.read(path));
      const [before, after] = textBeforeAndAfter(target, file ?? "");
      const pattern = text.findBrokenPattern(rule, { before: () => before, after }, world);
      if (pattern) {
        return {
          outcome: "refuse",
          reason: `This would add text that matches \`${pattern}\` to ${displayPath(path, world)}.`,
          instead: INSTEAD,
        };
      }
    }
  }
  return doubt;
};
