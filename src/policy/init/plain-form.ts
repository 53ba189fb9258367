import { CODE_ITEM } from "./readers/code-patterns.ts";
import { ALWAYS, CODE_SPANS, NEVER } from "./readers/reader.ts";

/** A clause as "never …", which is the form that most readers know. */
export interface PlainForm {
  text: string;
  /** `ask`: a person's consent lifts the rule. `preference`: it only says what is better. */
  force: "firm" | "ask" | "preference";
}

type Rewrite = [pattern: RegExp, plain: string, force?: PlainForm["force"]];

const rewrite = (pattern: string, plain: string, force?: PlainForm["force"]): Rewrite => [
  new RegExp(`^${pattern}$`, "i"),
  plain,
  force,
];

const CONSENT =
  "[^,`]*\\b(?:ask(?:s|ed|ing)?|request(?:s|ed)?|instruct(?:s|ed|ions?)|told|approv(?:al|ed|es)|permission|confirmation|consent|discussion)(?: (?:you|for|it|to|do|so|first|by|from|the|an?|user|human|maintainer|explicitly))*(?: or [^`]*)?";
const NEED =
  "unless (?:it is |it's )?(?:absolutely |strictly |truly )?(?:necessary|needed|required)|unless [\\w ]+ (?:good|specific) reason|(?:wh(?:en|ere)(?:ver)?|if) possible";
/** A few words that name a thing, and that do not say when or where. */
const NAME =
  "(?:(?!(?:in|on|for|to|when|if|from|with|without|outside|inside|that|which|at|of|during|directly)\\b)[\\w-]+(?![\\w-]) ?){1,4}";
const EXAMPLES = `,? (?:like|such as|\\(e\\.g\\.,?|\\(like|\\(such as) (${CODE_SPANS})(?:,? (?:etc\\.?|…))?\\)?`;
const CHANGE = "(?:manually |directly )?(?:hand-edit|edit|modify|change|touch)";

/** In order: each works on the result of those before it. */
const REWRITES: Rewrite[] = [
  rewrite(
    `(?:${NEVER}|no) (.+?),? \\(?(?:except in|outside(?: of)?) tests\\)?`,
    "never $1 in production code",
  ),
  rewrite(`(.+?),? \\(?(?:(?:unless|until|without)${CONSENT}|${NEED})\\)?`, "$1", "ask"),
  rewrite(`only (.+?) (?:when|if|after|with)${CONSENT}`, "never $1", "ask"),
  rewrite(`(.+?) only (?:when|if|after|with)${CONSENT}`, "never $1", "ask"),
  rewrite(
    `${ALWAYS}(?:ask|get approval|confirm|check with the user)(?: the user| first| for \\w+)*(?: before:?(?: you)?|:) (.+)`,
    "never $1",
    "ask",
  ),
  rewrite("(?:always |try to )?avoid:? (.+)", "never $1", "preference"),
  rewrite(
    `always use (\`[^\`]+\`),? \\(?(?:not|never|instead of|rather than) (${CODE_SPANS})\\)?`,
    "never use $2, use $1",
  ),
  rewrite(`use (\`[^\`]+\`),? \\(?never (${CODE_SPANS})\\)?`, "never use $2, use $1"),
  rewrite(
    `(?:use|prefer) (\`[^\`]+\`),? \\(?(?:not|over|instead of|rather than) (${CODE_SPANS})\\)?`,
    "never use $2, use $1",
    "preference",
  ),
  rewrite(`(${CODE_SPANS}) (?:is|are) (?:forbidden|prohibited|banned|not allowed)`, "never use $1"),
  rewrite(
    `(.+?)(?: (?:is|are) [\\w-]+ and)? (?:must|should) (?:not|never) be (?:manually |hand-)?(?:edited|modified|changed)(.*)`,
    "never edit $1$2",
  ),
  rewrite("(.+?) (?:must|should) (?:not|never) be committed", "never commit $1"),
  rewrite(`(${CODE_SPANS}) \\((?:[\\w-]+, )?${NEVER} ${CHANGE}[\\w ]*\\)`, "never edit $1"),
  rewrite("never ((?:`|npm|yarn|pip).*)", "never use $1"),
  rewrite(`${NEVER} (use|run|call|${CHANGE}) ${NAME}${EXAMPLES}`, "never $1 $2"),
  rewrite(
    `${NEVER} (${CHANGE}) ${NAME}(?:directly ?)?(?:: |\\()(${CODE_SPANS})\\)?`,
    "never $1 $2",
  ),
  // What follows the last code span of a list cannot be enforced, and stays in the rule's words.
  rewrite(
    `(${NEVER} \\w+ ${CODE_SPANS}(?:, ${CODE_ITEM})*)(?:(?:, ${NAME})*(?:,? or|, and) ${NAME})`,
    "$1",
  ),
];

const VERBS =
  "add amend bypass call change comment commit create cut delete disable edit execute file import install introduce leave merge modify open publish push read rebase run skip submit suppress touch update use write".split(
    " ",
  );

/** Each verb by its form in -ing. */
const INFINITIVES = new Map(
  VERBS.map((verb) => [
    `${verb.replace(/e$/, "").replace(/(?<=commi|submi|cu)t$|(?<=ski)p$|(?<=ru)n$/, "$&$&")}ing`,
    verb,
  ]),
);

const withInfinitives = (text: string): string =>
  text.replace(
    /(?<=^never (?:manually |force[- ])?|(?:,| or| and) )\w+ing\b/gi,
    (word) => INFINITIVES.get(word.toLowerCase()) ?? word,
  );

/** Names of files and functions that people write with no code span. */
const BARE_NAME = /(?<= )[\w/-]*[./]\w[\w./-]*(?:\(\))?(?<!e\.g)/g;
/** The same for commands. */
const BARE_COMMAND =
  /(?<=(?:use|run|,| or) )(?:git [a-z-]+(?: -[\w-]+| \.)*|(?:npm|yarn|pip)(?: install)?|npx|poetry|sudo)(?=$|,| or )/gi;

export function toPlainForm(given: string): PlainForm {
  let text = given;
  let force: PlainForm["force"] = "firm";
  for (const [pattern, plain, itsForce] of REWRITES) {
    if (!pattern.test(text)) continue;
    text = withInfinitives(text.replace(pattern, plain));
    if (force === "firm") force = itsForce ?? force;
  }
  if (text.includes("`")) return { text, force };
  return { text: text.replace(BARE_COMMAND, "`$&`").replace(BARE_NAME, "`$&`"), force };
}
