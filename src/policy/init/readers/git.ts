import { ALWAYS, clausePattern, NEVER, type Reader } from "./reader.ts";

const BRANCH = "(?:`[\\w./*-]+`|main|master|trunk|develop|default)";
const BRANCHES = `(?:the )?(${BRANCH}(?:(?:, | or |/)${BRANCH})*)(?: branch(?:es)?)?(?: directly)?`;
const WRITE = "(?:commit(?:s|ting)?|push(?:es|ing)?)";
const TO_BRANCH = clausePattern(
  `(?:${NEVER}|no direct|no|.*\\bbranch,? (?:rather than|instead of))(?: directly)? ${WRITE}(?: (?:or|and) ${WRITE})?(?: directly| straight)? (?:to|on) ${BRANCHES}`,
);
const OWN_BRANCH = clausePattern(
  "always (?:work (?:on|in)|use|create) (?:a )?(?:feature|topic|new) branch(?:es)?",
);

/** "Never commit to main", and "Always work on a feature branch". */
export const readProtectedBranch: Reader = ({ text }, { defaultBranch }) => {
  const names = OWN_BRANCH.test(text) ? "default" : TO_BRANCH.exec(text)?.[1];
  const branch = names
    ?.match(/`[^`]+`|\b(?!or\b)\w+/g)
    ?.map((name) => (name === "default" ? defaultBranch : name.replaceAll("`", "")));
  if (!branch?.every((name) => name !== undefined) || branch.includes("origin")) return undefined;
  return { kind: "protect-branch", params: { branch } };
};

const CONVENTIONAL =
  "(?:the )?(?:conventional|semantic)[- ]commits?(?: (?:format|style|prefixes|messages|spec\\w*))*(?: for (?:all )?commit messages)?(?: ?\\(.*| such as .*|, e\\.g\\..*|: .*)?";
const TYPE_PREFIX = "^[a-z]+(\\(.+\\))?!?: ";
const USUAL_TYPES = "^(feat|fix|chore|docs|style|refactor|perf|test|build|ci)(\\(.+\\))?!?: ";
const IN_COMMITS = "(?:in|to) (?:the |your |a )?commit(?:s| messages?)";

const MESSAGE_RULES: [RegExp, Record<string, string[]>][] = [
  [
    clausePattern(
      `(?:${ALWAYS}(?:use|follow)|commit(?:s| messages) (?:(?:must|should) )?(?:use|follow)) ${CONVENTIONAL}`,
    ),
    { pattern: [TYPE_PREFIX] },
  ],
  [clausePattern(`${NEVER} use ${CONVENTIONAL}`), { forbid: [USUAL_TYPES] }],
  [
    clausePattern(
      `(?:${NEVER} (?:add|include)|no) (?:an? |any )?["\`]?co-authored-by:?["\`]?(?: (?:lines?|trailers?))?(?: ${IN_COMMITS})?|${NEVER} add (?:yourself|claude)(?: \\(\\w+\\))? as (?:a )?co-?author(?: on commits)?`,
    ),
    { forbid: ["[Cc]o-[Aa]uthored-[Bb]y:"] },
  ],
  [
    clausePattern(`(?:${NEVER} (?:use|add|include)|no) emojis? ${IN_COMMITS}(?:,.*)?`),
    { forbid: ["[\\uD83C-\\uD83E][\\uDC00-\\uDFFF]"] },
  ],
];

/** "Use conventional commits", and "Never add Co-authored-by". */
export const readCommitMessage: Reader = ({ text, before, after, context }) => {
  // The same words are said of the titles of pull requests.
  if (/\b(PR|pull request)s? titles?\b/i.test(`${before} ${text} ${after} ${context}`))
    return undefined;
  const params = MESSAGE_RULES.find(([pattern]) => pattern.test(text))?.[1];
  return params && { kind: "commit-message", params };
};
