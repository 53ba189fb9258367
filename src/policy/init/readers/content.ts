import { escapeRegExp } from "../../../system/escape-regexp.ts";
import type { Clause } from "../clauses.ts";
import { type Repository, sourceExtensions } from "../repository.ts";
import { listCodeSpans } from "../sentences.ts";
import { FILE_NAME } from "./paths.ts";
import {
  CODE_SPANS,
  clausePattern,
  findRemedy,
  hasPlaceholder,
  isCommand,
  NEVER,
  type Reader,
  type Reading,
  withValues,
} from "./reader.ts";

const PLACE = "in (tests|test files|production code|library code)";
const NEVER_WRITE = `(?:${NEVER} (?:use|call|add|introduce|write|leave)|avoid (?:adding|introducing)|no)`;
const FORBIDS = clausePattern(
  `(?:${PLACE},? )?${NEVER_WRITE} (?:an? |the |any )?(?:new |bare )?(${CODE_SPANS})(?: (?:types?|statements?|calls?|comments?|clauses?))?(?: directly| for imports)?(?: ${PLACE})?`,
);
const TESTS = ["test/", "tests/", "__tests__/", "*.test.*", "*.spec.*", "*_test.*", "test_*"];

/** Single words that also stand in comments and names, with the syntax that marks their use. */
const KEYWORDS: Record<string, { extension: string; pattern: string }> = {
  any: { extension: ".ts", pattern: "(:|\\bas|<)\\s*any\\s*([,;=)>|[\\]{]|$)" },
  var: { extension: ".ts", pattern: "^\\s*var\\s" },
  debugger: { extension: ".ts", pattern: "^\\s*debugger\\b" },
  except: { extension: ".py", pattern: "^\\s*except\\s*:" },
  "except:": { extension: ".py", pattern: "^\\s*except\\s*:" },
  "print()": { extension: ".py", pattern: "^\\s*print\\(" },
  print: { extension: ".py", pattern: "^\\s*print\\(" },
};

/** A pattern for code that is distinctive enough to mean just what the rule means. */
function toPattern(code: string, repository: Repository): string | undefined {
  const keyword = Object.hasOwn(KEYWORDS, code) ? KEYWORDS[code] : undefined;
  if (keyword)
    return sourceExtensions(repository).includes(keyword.extension) ? keyword.pattern : undefined;
  const isFile =
    repository.files.some((file) => `/${file}`.endsWith(`/${code}`)) || FILE_NAME.test(code);
  const isDistinctive =
    /^[\w.:]*\w(\.\w+|\(.*\)|!)$|^\.\w+(\(\))?$|^(@|# |\/\/ )\w|^catch \(|^as (any|unknown)\b/.test(
      code,
    );
  if (
    !isDistinctive ||
    isFile ||
    code.includes("*") ||
    isCommand(code, repository) ||
    hasPlaceholder(code)
  ) {
    return undefined;
  }
  // Arguments may follow, so the closing bracket is left open.
  const opened = code.replace(/\)$/, "");
  return `${/^\w/.test(opened) ? "\\b" : ""}${escapeRegExp(opened)}${/\w$/.test(opened) ? "\\b" : ""}`;
}

/** A rule against patterns in the repository's source files, in its tests, or in all but them. */
function forbid(
  pattern: string[],
  place: string | undefined,
  remedy: string | undefined,
  repository: Repository,
): Reading | undefined {
  const sources = sourceExtensions(repository).map((extension) => `*${extension}`);
  const tests = TESTS.filter((glob) => {
    const part = `/${glob}`.replace(/^\/\*|\*$/g, "");
    return repository.files.some((file) => `/${file}`.includes(part));
  });
  const isInTests = /^test/i.test(place ?? "");
  const path = isInTests ? tests : sources;
  if (path.length === 0 || pattern.some((each) => new RegExp(each).test(remedy ?? "")))
    return undefined;
  const except = place && !isInTests ? tests : [];
  return {
    kind: "forbid-content",
    params: withValues({ pattern, path, except, instead: remedy ? [remedy] : [] }),
  };
}

const placeOfSection = ({ context }: Clause): string | undefined =>
  /^test(s|ing)\b/i.exec(context)?.[0];

/** "Never use `console.log`". */
export const readForbiddenContent: Reader = (clause, repository) => {
  const [, placeBefore, spans, placeAfter] = FORBIDS.exec(clause.text) ?? [];
  const pattern = listCodeSpans(spans ?? "").map((code) => toPattern(code, repository));
  if (!pattern.length || !pattern.every((each) => each !== undefined)) return undefined;
  return forbid(
    pattern,
    placeBefore ?? placeAfter ?? placeOfSection(clause),
    findRemedy(clause),
    repository,
  );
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
  const isPython = sourceExtensions(repository).includes(".py");
  const pattern = isPython
    ? `^\\s*(import|from) ${unwanted}\\b`
    : `(from |require\\()["']${unwanted}["'/]`;
  return forbid([pattern], placeOfSection(clause), wanted, repository);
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
  return pattern ? forbid([pattern], undefined, undefined, repository) : undefined;
};

const SAFETY_COMMENT =
  /^(?=.*\b(always|must|every|all)\b)(?=.*\bunsafe\b)(?=.*\bSAFETY:?`? comments?\b)(?!.*\b(not|never|no)\b)/i;

/** Rust's convention: "Every `unsafe` block has a `SAFETY` comment". */
export const readRequiredContent: Reader = ({ text }, repository) => {
  if (!SAFETY_COMMENT.test(text) || !sourceExtensions(repository).includes(".rs")) return undefined;
  const params = { path: ["*.rs"], when: ["\\bunsafe\\s*\\{"], pattern: ["SAFETY"] };
  return { kind: "require-content", params };
};
