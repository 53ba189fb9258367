import {
  misspelt,
  normalizeAlternatives,
  type Reading,
  readEach,
  regexToGlob,
  splitOutsideBrackets,
} from "./reading.ts";

/** The names that a repository's main line usually has. */
export const TRUNK_NAMES = ["main", "master", "trunk", "develop"];

const REMOTE = /^(?:(?:refs\/)?remotes\/[^/]+|origin)\//;
/** `v1.*` is a sound glob, so `.*` counts only where a branch would have no dot. */
const REGEX = /^\^|\$$|(?:^|[/_-])\.\*|\.\+|\\|\]\+/;
/** What `git check-ref-format` refuses, apart from a glob's own characters. */
const NOT_IN_A_BRANCH = /[\s~:]|(?<!\[)\^|\.\.(?![^{]*\})|@\{|\/\/|^[-/.]|\.$/;

function readOneBranch(written: string): Reading {
  const name = written
    .replace(/^(refs\/)?heads\//, "")
    .replace(REMOTE, "")
    .replace(/(?<=.)\/$/, "/*");
  if (name === "HEAD" || name === "@") {
    return { problem: 'must name the branch itself, such as "main". For every branch, write "*".' };
  }
  if (name.startsWith("refs/tags/")) {
    return { problem: "names a tag. To guard tags, forbid `git tag` or `git push --tags`." };
  }
  if (REMOTE.test(written) && /^\*+$/.test(name)) {
    return { problem: 'takes no remote. Write "*" for every branch, or forbid `git push`.' };
  }
  if (name.startsWith("!"))
    return { problem: 'cannot start with "!". List the branches to protect.' };
  if (/\$[{(]|\$[A-Z]|^%\w+%$|<[\w -]+>/.test(name)) {
    return { problem: "has a variable or a placeholder. Write the name, with * for any text." };
  }
  const regex = name.replace(/^\/(.+)\/\*$/, "$1");
  if (regex !== name || REGEX.test(name)) {
    return misspelt("is not a regular expression", regexToGlob(regex));
  }
  const [, listed] = /^\[([\w/, ]{3,})\]$/.exec(name) ?? [];
  if (listed) return misspelt("takes no brackets", listed);
  if (NOT_IN_A_BRANCH.test(name)) {
    return { problem: `must be a branch's name, such as "main" or "release/*", not "${written}".` };
  }
  // `upstream` is the usual name of a second remote, and also starts local names: `upstream/latest`.
  const trunk = TRUNK_NAMES.find((each) => name === `upstream/${each}`);
  return trunk ? [trunk, name] : [name];
}

/** Reads a branch or a glob of branches, as the short name that the gate compares. */
export function readBranch(written: string): Reading {
  return readEach(splitOutsideBrackets(normalizeAlternatives(written), "|,"), readOneBranch);
}
