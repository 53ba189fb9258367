import type { FileGuard } from "../gate/file-guard.ts";
import { judgeTexts } from "../gate/files/judge-texts.ts";
import { globBases, rulePathSet } from "../gate/files/path-set.ts";
import type { Decision } from "../gate/parsed-call.ts";
import { addsMatch } from "../gate/text-changes.ts";

export const filesThatNeedText: FileGuard = {
  pathSet: (rule, roots, world) => rulePathSet(rule, globBases(roots, world)),
  text: {
    findBrokenPattern({ params: { pattern, when } }, change, world) {
      // An empty file counts as not there yet, so `touch` passes and the first text is judged.
      if (change.after.trim() === "") return undefined;
      const lacking = pattern?.find((each) => world.findMatches(each, change.after).length === 0);
      const isCalledFor = (): boolean =>
        when ? when.some((each) => addsMatch(each, change, world)) : change.before().trim() === "";
      return lacking && isCalledFor() ? lacking : undefined;
    },
    describe: (patterns, files) => `It left ${files} with no text that matches ${patterns}.`,
  },
  remedy: () => "add that text in the same change.",
};

const describe = (pattern: string, file: string): string =>
  `This would leave ${file} with no text that matches ${pattern}.`;

export const decideRequireContent: Decision = (rule, parsed, world) =>
  judgeTexts(rule, filesThatNeedText, describe, parsed, world);
