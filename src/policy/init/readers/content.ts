import type { Clause } from "../clauses.ts";
import { type Repository, sourceGlobs, testGlobs } from "../repository.ts";
import {
  CODE_ITEM,
  type CodePattern,
  IDENTIFIER,
  toCodePattern,
  toImportPatterns,
} from "./code-patterns.ts";
import {
  AND,
  clausePattern,
  findRemedy,
  NEVER,
  type Reader,
  type Reading,
  withValues,
} from "./reader.ts";

const PLACE =
  "in (tests|test (?:files|code)|(?:production|library|non-test) code|(?:committed |new |source )?code(?: (?:or|and) \\w+)?)";
const NEVER_WRITE = `(?:${NEVER}(?: (?:use|call|add|introduce|write|leave))?|no)`;
const FORBIDS = clausePattern(
  `(?:${PLACE},? )?${NEVER_WRITE} (?:an? |the |any (?=\`))?(?:new |bare )?(${CODE_ITEM}(?:${AND}${CODE_ITEM})*)(?: (?:types?|statements?|calls?|comments?|clauses?|keyword|macros?|directives?))?(?: directly| for imports)?(?: ${PLACE})?`,
);

/** With nothing after them, these may be plain English, or be about the agent's replies. */
const ENDS_IN_PLAIN_WORD = / (any|print|require|except|emojis?)$/i;

/** A rule against code in the repository's source files, in its tests, or in all but them. */
function forbid(
  codes: CodePattern[],
  place: string | undefined,
  remedy: string | undefined,
  repository: Repository,
): Reading | undefined {
  const pattern = codes.map((code) => code.pattern);
  const sources = codes.map(({ languages }) => sourceGlobs(repository, languages));
  const isInTests = /^test/i.test(place ?? "");
  const path = isInTests ? testGlobs(repository) : sources.flat();
  if (path.length === 0 || sources.some(({ length }) => length === 0)) return undefined;
  if (pattern.some((each) => new RegExp(each).test(remedy ?? ""))) return undefined;
  const sparesTests = /^(production|library|non-test)/i.test(place ?? "");
  const except = sparesTests ? testGlobs(repository) : [];
  return {
    // Rust's unit tests stand in the file that they test, so no glob can spare them.
    ...(sparesTests && path.includes("*.rs") && { mode: "ask" }),
    kind: "forbid-content",
    params: withValues({ pattern, path, except, instead: remedy ? [remedy] : [] }),
  };
}

const placeOfSection = ({ context }: Clause): string | undefined =>
  /^test(s|ing)\b/i.exec(context)?.[0];

/** "Never use `console.log`", and "No default exports". */
export const readForbiddenContent: Reader = (clause, repository) => {
  const [, placeBefore, list, placeAfter] = FORBIDS.exec(clause.text) ?? [];
  // "No `setup_file`" may say that there is none.
  const mayDescribe = /^no /i.test(clause.text) && IDENTIFIER.test(list?.slice(1, -1) ?? "");
  if (mayDescribe || ENDS_IN_PLAIN_WORD.test(clause.text)) return undefined;
  const codes = (list?.match(new RegExp(`${CODE_ITEM}(?=${AND}|$)`, "gi")) ?? []).map((item) =>
    toCodePattern(item.startsWith("`") ? item.slice(1, -1) : item.toLowerCase(), repository),
  );
  if (!codes.length || !codes.every((each) => each !== undefined)) return undefined;
  const place = placeBefore ?? placeAfter ?? placeOfSection(clause);
  return forbid(codes, place, findRemedy(clause), repository);
};

const ONE_LIBRARY = clausePattern(
  "(?:always )?use `?([a-z][\\w-]*)`?,? (?:not|never|instead of) `?([a-z][\\w-]*)`?",
);

/** "Use arktype, not zod", where the repository depends on the first. */
export const readChoiceOfLibrary: Reader = (clause, repository) => {
  const [, wanted, unwanted] = ONE_LIBRARY.exec(clause.text) ?? [];
  if (!wanted || !new RegExp(`"${wanted}["<>=~[]|^ +${wanted}:`, "m").test(repository.manifests))
    return undefined;
  // A name with a capital, such as Date, is no package.
  if (unwanted !== unwanted?.toLowerCase()) return undefined;
  return forbid(
    toImportPatterns(unwanted ?? "", repository),
    placeOfSection(clause),
    wanted,
    repository,
  );
};

const IMPORTS = clausePattern(`${NEVER} import (?:directly )?from \`(@?[a-z][\\w./:-]*)\``);

/** "Never import from `lodash`". */
export const readForbiddenImport: Reader = (clause, repository) => {
  const module = IMPORTS.exec(clause.text)?.[1];
  // The remedy may be one of the module's own parts, which the patterns would stop too.
  if (!module || clause.after.includes(module) || clause.before.includes(module)) return undefined;
  return forbid(
    toImportPatterns(module, repository),
    placeOfSection(clause),
    findRemedy(clause),
    repository,
  );
};

const SUPPRESSIONS: Record<string, string> = {
  biome: "biome-ignore",
  eslint: "eslint-disable",
  ruff: "# noqa",
  clippy: "allow\\(clippy::",
};
const SUPPRESSES = clausePattern(
  `${NEVER} (?:suppress|disable|silence) (${Object.keys(SUPPRESSIONS).join("|")}) (?:lints|rules|warnings|errors)`,
);

/** "Never disable ESLint rules". */
export const readSuppression: Reader = ({ text }, repository) => {
  const pattern = SUPPRESSIONS[SUPPRESSES.exec(text)?.[1]?.toLowerCase() ?? ""];
  return pattern ? forbid([{ pattern }], undefined, undefined, repository) : undefined;
};

const SAFETY_COMMENT =
  /^(?=.*\b(always|must|every|all)\b)(?=.*\bunsafe\b)(?=.*\bSAFETY:?`? comments?\b)(?!.*\b(not|never|no)\b)/i;

/** Rust's convention: "Every `unsafe` block has a `SAFETY` comment". */
export const readRequiredContent: Reader = ({ text }, repository) => {
  if (!SAFETY_COMMENT.test(text) || sourceGlobs(repository, ["rust"]).length === 0)
    return undefined;
  const params = { path: ["*.rs"], when: ["\\bunsafe\\s*\\{"], pattern: ["SAFETY"] };
  return { kind: "require-content", params };
};
