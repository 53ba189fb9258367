import { isKnown } from "../../shell/line.ts";
import { pathSetOf } from "../gate/files/path-set.ts";
import { shown } from "../gate/files/reach.ts";
import { type Target, targetsOf } from "../gate/files/targets.ts";
import { type Decision, doubtAbout, once } from "../gate/parsed-call.ts";
import { rootsOf } from "../gate/repository.ts";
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
  let doubt = doubtAbout(subject);
  const writes = (await targetsOf("change", subject, world)).filter(({ added }) => added);
  if (writes.length === 0) return doubt;

  const anchors = { roots: await rootsOf(subject, world), home: world.home };
  const named = params.path && pathSetOf(params.path, [], anchors);
  const excepted = pathSetOf(params.except ?? [], [], anchors);
  for (const target of writes) {
    if (!target.complete) doubt ??= cannotTell("a path is not on the line");
    for (const path of target.paths) {
      if (excepted.has(path) || (named && !named.has(path))) continue;
      if (!isKnown(target.added ?? "")) doubt ??= cannotTell("the text is not on the line");
      const file = await once(subject, `text ${path}`, () => world.read(path));
      const [before, after] = versionsOf(target, file ?? "");
      const pattern = params.pattern?.find((each) =>
        hasMore(world.matchesOf(each, after), () => world.matchesOf(each, before)),
      );
      if (pattern) {
        return {
          outcome: "refuse",
          reason: `This would add text that matches \`${pattern}\` to ${shown(path, world)}.`,
          instead: "make the change without that text.",
        };
      }
    }
  }
  return doubt;
};
