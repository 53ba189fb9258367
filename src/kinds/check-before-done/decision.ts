import { globMatcher, pathSetFromGlobs } from "../gate/files/path-set.ts";
import { firstCheckFailure } from "../gate/run-checks.ts";
import type { TurnEndRole } from "../role.ts";

/**
 * An ignored file or folder counts only if a part of a `path` names it. So `dist/` covers an ignored
 * `dist`, while `src/` does not cover the caches that a test run leaves in it.
 */
export const selectFiles: TurnEndRole["selectFiles"] = async (rule, root, listFiles, { home }) => {
  const globs = rule.params.path;
  if (!globs) return listFiles();
  const names = globs
    .flatMap((glob) => glob.split("/"))
    .filter((name) => /[^*.]/.test(name))
    .map((name) => globMatcher(name));
  const named = pathSetFromGlobs(globs, [], { roots: [root], home });
  const files = await listFiles((name) => names.some((matches) => matches(name)));
  return files.filter((path) => named.has(path));
};

export const decideCheckBeforeDone: TurnEndRole["decide"] = async (rule, roots, current, run) => {
  const failure = await firstCheckFailure(rule, run, roots);
  if (!failure) return { outcome: "met", reason: "The check passed." };
  const { folder, reason, instead = "mend what it reports before you finish." } = failure;
  const place = folder === current ? "" : `In the worktree \`${folder}\`, `;
  const isProcedural = Boolean(failure.instead);
  return { outcome: "refuse", reason: place + reason, instead, isProcedural };
};
