import type { FileGuard } from "../gate/file-guard.ts";
import { judgeTexts } from "../gate/files/judge-texts.ts";
import { globBases, rulePathSet } from "../gate/files/path-set.ts";
import type { Decision } from "../gate/parsed-call.ts";
import { hasSurplus } from "../gate/text-changes.ts";
import type { World } from "../gate/world.ts";

/** A formatter may indent a line again, and a new item after it may give it a comma. */
const withoutLayout = (line: string): string => line.trim().replace(/,$/, "");

function matchingLines(pattern: string, text: string, world: World): string[] {
  return world
    .findMatches(`^.*?(?:${pattern}).*`, text.replaceAll("\r\n", "\n"))
    .map(withoutLayout);
}

export const filesWithProtectedLines: FileGuard = {
  pathSet: (rule, roots, world) => rulePathSet(rule, globBases(roots, world)),
  text: {
    findBrokenPattern: ({ params }, { before, after }, world) =>
      params.pattern?.find((pattern) =>
        hasSurplus(matchingLines(pattern, before(), world), () =>
          matchingLines(pattern, after, world),
        ),
      ),
    describe: (patterns, files) =>
      `It changed or removed a line that matches ${patterns} in ${files}.`,
  },
  remedy: () => "keep that line as it is. If it has to change, ask the person to change it.",
};

const describe = (pattern: string, file: string): string =>
  `This would change or remove a line that matches ${pattern} in ${file}.`;

export const decideProtectContent: Decision = (rule, parsed, world) =>
  judgeTexts(rule, filesWithProtectedLines, describe, parsed, world);
