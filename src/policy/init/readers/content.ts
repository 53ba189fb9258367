import { escapeRegExp } from "../../../system/escape-regexp.ts";
import { type Repository, sourceExtensions } from "../repository.ts";
import { listCodeSpans } from "../sentences.ts";
import {
  CODE_SPANS,
  clausePattern,
  findRemedy,
  hasPlaceholder,
  isCommand,
  NEVER,
  type Reader,
  withValues,
} from "./reader.ts";

const PLACE = "in (tests|test files|production code|library code)";
const NEVER_WRITE = `(?:${NEVER} (?:use|call|add|introduce|write|leave)|avoid (?:adding|introducing)|no)`;
const FORBIDS = clausePattern(
  `(?:${PLACE},? )?${NEVER_WRITE} (?:an? |the |any )?(?:new |bare )?(${CODE_SPANS})(?: (?:types?|statements?|calls?|comments?|clauses?))?(?: directly)?(?: ${PLACE})?`,
);
const TESTS = ["test/", "tests/", "__tests__/", "*.test.*", "*.spec.*", "*_test.*", "test_*"];

/** Single words that also stand in comments and names, with the syntax that marks their use. */
const KEYWORDS: Record<string, { extension: string; pattern: string }> = {
  any: { extension: ".ts", pattern: "(:|\\bas|<)\\s*any\\s*([,;=)>|[\\]{]|$)" },
  var: { extension: ".ts", pattern: "^\\s*var\\s" },
  debugger: { extension: ".ts", pattern: "^\\s*debugger\\b" },
  except: { extension: ".py", pattern: "^\\s*except\\s*:" },
  "except:": { extension: ".py", pattern: "^\\s*except\\s*:" },
  print: { extension: ".py", pattern: "^\\s*print\\(" },
};

/** A pattern for code that is distinctive enough to mean just what the rule means. */
function toPattern(code: string, repository: Repository): string | undefined {
  const keyword = Object.hasOwn(KEYWORDS, code) ? KEYWORDS[code] : undefined;
  if (keyword)
    return sourceExtensions(repository).includes(keyword.extension) ? keyword.pattern : undefined;
  const isFile =
    repository.files.some((file) => `/${file}`.endsWith(`/${code}`)) || /^\.env/.test(code);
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

/** "Never use `console.log`", in the repository's source files, its tests or all but them. */
export const readForbiddenContent: Reader = (clause, repository) => {
  const [, placeBefore, spans, placeAfter] = FORBIDS.exec(clause.text) ?? [];
  const pattern = listCodeSpans(spans ?? "").map((code) => toPattern(code, repository));
  const sources = sourceExtensions(repository).map((extension) => `*${extension}`);
  if (!pattern.length || !sources.length || !pattern.every((each) => each !== undefined))
    return undefined;
  const place =
    placeBefore ?? placeAfter ?? (/^test(s|ing)\b/i.test(clause.context) ? "tests" : "");
  const tests = TESTS.filter((glob) => {
    const part = `/${glob}`.replace(/^\/\*|\*$/g, "");
    return repository.files.some((file) => `/${file}`.includes(part));
  });
  const isInTests = /^test/i.test(place);
  if (isInTests && tests.length === 0) return undefined;
  const remedy = findRemedy(clause);
  if (remedy && pattern.some((each) => new RegExp(each).test(remedy))) return undefined;
  const params = withValues({
    pattern,
    path: isInTests ? tests : sources,
    except: place && !isInTests ? tests : [],
    instead: remedy ? [remedy] : [],
  });
  return { kind: "forbid-content", params };
};

const SAFETY_COMMENT =
  /^(?=.*\b(always|must|every|all)\b)(?=.*\bunsafe\b)(?=.*\bSAFETY:?`? comments?\b)(?!.*\b(not|never|no)\b)/i;

/** Rust's convention: "Every `unsafe` block has a `SAFETY` comment". */
export const readRequiredContent: Reader = ({ text }, repository) => {
  if (!SAFETY_COMMENT.test(text) || !sourceExtensions(repository).includes(".rs")) return undefined;
  const params = { path: ["*.rs"], when: ["\\bunsafe\\s*\\{"], pattern: ["SAFETY"] };
  return { kind: "require-content", params };
};
