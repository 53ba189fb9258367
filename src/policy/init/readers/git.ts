import { escapeRegExp } from "../../../system/escape-regexp.ts";
import { EMOJI } from "./code-patterns.ts";
import { ALWAYS, CODE_SPANS, clausePattern, NEVER, type Reader } from "./reader.ts";

const BRANCH = "(?:`[\\w./*-]+`|main|master|trunk|develop|default)";
const BRANCHES = `(?:the )?(${BRANCH}(?:(?:, | or |/)${BRANCH})*)(?: branch(?:es)?)?(?: directly)?`;
const WRITE = "(?:commit(?:s|ting)?|push(?:es|ing)?|work)";
const TO_BRANCH = clausePattern(
  `(?:${NEVER}|no direct|no|.*\\bbranch,? (?:rather than|instead of))(?: directly)? ${WRITE}(?: (?:or|and) ${WRITE})?(?: changes| code)?(?: directly| straight)? (?:to|on) ${BRANCHES}`,
);
const OWN_BRANCH = clausePattern(
  "always (?:work (?:on|in)|use|create) (?:a )?(?:feature|topic|new) branch(?:es)?(?: for (?:your|all|any|each|every) (?:changes?|work|tasks?))?",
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
  "(?:the )?(?:conventional|semantic)[- ]commits?(?: (?:[\\d.]+|format|style|prefixes|messages?|standard|conventions?|spec\\w*))*";
const TEXTS = "(?:all )?(?:commit(?:s| messages?| titles?| subjects?)|(?:PR|pull request) titles?)";
const TEXT_LIST = `${TEXTS}(?: and ${TEXTS})?`;
const FOLLOW = "(?:use|follow|adhere to|be in|be|write)s?";
const DETAILS = "(?: ?\\(.*| such as .*| like .*| with .*|,? e\\.g\\..*|: .*)?";
/** With no verb in front, the name is a rule only where it stands alone, or with examples. */
const USES_CONVENTIONAL = clausePattern(
  `(?:we |this (?:project|repo\\w*) |${TEXT_LIST} (?:(?:must|should) )?|${ALWAYS})${FOLLOW} ${CONVENTIONAL}(?: (?:for|in) ${TEXT_LIST})?${DETAILS}|${CONVENTIONAL}(?::? \\(?${CODE_SPANS}\\)?)?`,
);
const TYPE_PREFIX = "^[a-z]+(\\(.+\\))?!?: ";
const USUAL_TYPES = "^(feat|fix|chore|docs|style|refactor|perf|test|build|ci)(\\(.+\\))?!?: ";
const IN_COMMITS =
  "(?:in|to|on) (?:the |your |a |any )?(?:git )?commit(?:s| messages?)?(?: (?:or|and) [\\w ]+)?";
const NEVER_ADD = `(?:${NEVER} (?:add|include|use|put|list)|no)(?: an?| any)?`;
const CO_AUTHOR = "[Cc]o-[Aa]uthored-[Bb]y:";
const TRAILER = '["`]?co-authored-by:?["`]?(?: (?:lines?|trailers?|tags?|footers?))?';

const MESSAGE_RULES: [RegExp, Record<string, string[]>][] = [
  [USES_CONVENTIONAL, { pattern: [TYPE_PREFIX] }],
  [clausePattern(`${NEVER} use ${CONVENTIONAL}${DETAILS}`), { forbid: [USUAL_TYPES] }],
  [
    clausePattern(
      `${NEVER_ADD} (?:${TRAILER}|(?:yourself|claude|an? (?:ai|agent))(?: \\(\\w+\\))? as (?:a )?co-?author)(?: ${IN_COMMITS})?`,
    ),
    { forbid: [CO_AUTHOR] },
  ],
  [
    clausePattern(`${NEVER_ADD} (?:ai|claude|agent) attribution(?: ${IN_COMMITS})?`),
    { forbid: [`${CO_AUTHOR} *(Claude|Codex|Copilot|Gemini)`, "Generated with"] },
  ],
  [
    clausePattern(`(?:all |ai )?commits must (?:include|have) an? ${TRAILER}(?: with .*)?`),
    { pattern: [CO_AUTHOR] },
  ],
  [
    clausePattern(
      `${ALWAYS}sign[- ]off (?:on )?(?:all |your |every )*commits?(?: with .*)?|(?:all )?commits must be signed[- ]off(?: .*)?`,
    ),
    { pattern: ["Signed-off-by:"] },
  ],
  [clausePattern(`${NEVER_ADD} emojis? ${IN_COMMITS}(?:,.*)?`), { forbid: [EMOJI] }],
];
const NOT_IN_MESSAGE = clausePattern(`${NEVER_ADD} \`([^\`]+)\` ${IN_COMMITS}`);

/** "Use conventional commits", "Never add Co-authored-by", and the same of pull requests' titles. */
export const readCommitMessage: Reader = ({ text, before, after, context }) => {
  const words = `${before} ${text} ${after} ${context}`.replace(/conventional[- ]commits?/gi, "");
  const isAboutTitles = /\b(PR|pull request)s?\b/i.test(words) && !/\bcommit/i.test(words);
  if (isAboutTitles) {
    const params = {
      command: ["gh pr create"],
      except: ["gh pr create --fill*", "gh pr create --web"],
      "not-matching": [TYPE_PREFIX],
    };
    return USES_CONVENTIONAL.test(text) && /\btitles?\b/i.test(words)
      ? { kind: "forbid-command", params }
      : undefined;
  }
  const literal = NOT_IN_MESSAGE.exec(text)?.[1];
  const params =
    MESSAGE_RULES.find(([pattern]) => pattern.test(text))?.[1] ??
    (literal && !/[A-Z]{3}|[<[{]/.test(literal) ? { forbid: [escapeRegExp(literal)] } : undefined);
  return params && { kind: "commit-message", params };
};
