import { isKnown } from "../../shell/line.ts";
import { pathSetFromGlobs } from "../gate/files/path-set.ts";
import { displayPath } from "../gate/files/reach.ts";
import { findTargets, type Target } from "../gate/files/targets.ts";
import { type Decision, oncePerCall, unknownIfOpaque } from "../gate/parsed-call.ts";
import { ruleRoots } from "../gate/repository.ts";
import { cannotTell } from "../gate/verdict.ts";

/** The text before and after a write. An edit is tried on the file, as it may complete a match. */
function versionsOf({ added = "", removed }: Target, file: string): [string, string] {
  if (removed === undefined) return [file, added];
  if (removed === "" || !file.includes(removed)) return [removed, added];
  return [file, file.replace(removed, () => added)];
}

function hasMore(after: string[], before: () => string[]): boolean {
  if (after.length === 0) return false;
  const left = new Map<string, number>();
  for (const match of before()) left.set(match, (left.get(match) ?? 0) + 1);
  return after.some((match) => {
    const count = left.get(match) ?? 0;
    left.set(match, count - 1);
    return count === 0;
  });
}

export const decideForbidContent: Decision = async ({ params }, subject, world) => {
  let doubt = unknownIfOpaque(subject);
  const writes = (await findTargets("change", subject, world)).filter(({ added }) => added);
  if (writes.length === 0) return doubt;

  const anchors = { roots: await ruleRoots(subject, world), home: world.home };
  const named = params.path && pathSetFromGlobs(params.path, [], anchors);
  const excepted = pathSetFromGlobs(params.except ?? [], [], anchors);
  for (const target of writes) {
    if (!target.complete) doubt ??= cannotTell("a path is not on the line");
    for (const path of target.paths) {
      if (excepted.has(path) || (named && !named.has(path))) continue;
      if (!isKnown(target.added ?? "")) doubt ??= cannotTell("the text is not on the line");
      const file = await oncePerCall(subject, `text ${path}`, () => world.read(path));
      const [before, after] = versionsOf(target, file ?? "");
      const pattern = params.pattern?.find((each) =>
        hasMore(world.findMatches(each, after), () => world.findMatches(each, before)),
      );
      if (pattern) {
        return {
          outcome: "refuse",
          reason: `This would add text that matches \`${pattern}\` to ${displayPath(path, world)}.`,
          instead: "make the change without that text.",
        };
      }
    }
  }
  return doubt;
};
