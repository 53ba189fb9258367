import { escapeRegExp } from "../../../system/escape-regexp.ts";
import { type Language, type Repository, sourceGlobs } from "../repository.ts";
import { FILE_NAME } from "./paths.ts";
import { hasPlaceholder, isCommand } from "./reader.ts";

/** A pattern for a piece of code, with the languages in which it means that, unless it does in all. */
export interface CodePattern {
  pattern: string;
  languages?: Language[];
}

export const EMOJI = "[\\uD83C-\\uD83E][\\uDC00-\\uDFFF]";

const TS: Language[] = ["typescript"];
const JS: Language[] = ["typescript", "javascript"];

/** What people call a construct. Such words also stand in comments and names, so each has its syntax. */
const CONSTRUCTS: [names: string, pattern: string, languages?: Language[]][] = [
  ["any", "(:|\\bas|<)\\s*any\\s*([,;=)>|[\\]{]|$)", TS],
  ["as any", "\\bas any\\s*([,;.)\\]}[]|$)", TS],
  ["enums?", "^\\s*(export )?(const )?enum \\w", TS],
  ["non-null assertions?", "[\\w)\\]]!(\\.\\w|\\[)", TS],
  ["var", "^\\s*var\\s", JS],
  ["debugger", "^\\s*debugger\\b", JS],
  ["default exports?", "^export default\\b", JS],
  ["dynamic imports?", "\\bimport\\(", JS],
  ["require(?:\\(\\))?", "(?<![\\w.])require\\(", JS],
  ["console\\.\\*", "\\bconsole\\.\\w+\\(", JS],
  ["except:?|bare excepts?", "^\\s*except\\s*:", ["python"]],
  ["print(?:\\(\\))?", "^\\s*print\\(", ["python"]],
  ["relative imports?", "^\\s*from \\.", ["python"]],
  [
    "(?:wildcard|star) imports?|import \\*",
    "^\\s*(from \\S+ import |import \\S+\\.)\\*",
    ["python", "java"],
  ],
  ["unsafe(?: code| blocks?)?", "\\bunsafe\\s*(\\{|fn |impl\\b)", ["rust"]],
  ["\\.?unwrap(?:\\(\\))?", "\\.unwrap\\(\\)", ["rust"]],
  ["todo(?: comments)?", "(//|#)\\s*TODO\\b"],
  ["emojis?", EMOJI],
];

/** A code span, or the name of a construct. */
export const CODE_ITEM = `(?:\`[^\`]+\`|${CONSTRUCTS.map(([names]) => names).join("|")})`;

/** A name of several words, such as `current_user`. */
export const IDENTIFIER = /^[A-Za-z][a-z]+([A-Z][a-z]+|_[a-z]+)+$/;

/** Code that is unlikely to stand in a comment, or to mean anything else. */
const DISTINCTIVE = [
  /^[\w.:]*\w(\.\w+|::\w+|\(.*\)|!)$/,
  /^\.\w+(\(.*\))?$/,
  /^(@|# |\/\/ ?@?|#!?\[)\w/,
  /^(catch \(|as unknown\b|instanceof [A-Z]|const enum$|export (default|=|\*)|from \S+ import |except [A-Z])/,
  /^\w+-(disable|ignore)[\w-]*$/,
  IDENTIFIER,
];

const LANGUAGE_SIGNS: [RegExp, Language[]][] = [
  [/^#!?\[|^\w+!$|^\.expect\(\)$/, ["rust"]],
  [/^(@ts-|console\.|export |const |as )/, JS],
  [/^(# |from |except )/, ["python"]],
];

/** A pattern for code that means just what the rule means. */
export function toCodePattern(code: string, repository: Repository): CodePattern | undefined {
  const construct = CONSTRUCTS.find(([names]) => new RegExp(`^(?:${names})$`).test(code));
  if (construct) return { pattern: construct[1], languages: construct[2] };
  // Arguments may follow, so the closing bracket is left open.
  const opened = code.replace(/(\.\.\.|…)?\)\]?$/, "");
  const isFile =
    repository.files.some((file) => `/${file}/`.includes(`/${code}/`)) || FILE_NAME.test(code);
  const isExtension = code.startsWith(".") && repository.files.some((file) => file.endsWith(code));
  const isPackage = /^@[\w-]+\/|^@(latest|next)$/.test(code);
  if (
    isFile ||
    isExtension ||
    isPackage ||
    opened.includes("*") ||
    hasPlaceholder(opened.replace(/^#!?\[/, ""))
  )
    return undefined;
  if (isCommand(code, repository) || !DISTINCTIVE.some((each) => each.test(code))) return undefined;
  const pattern = `${/^\w/.test(opened) ? "\\b" : ""}${escapeRegExp(opened)}${/\w$/.test(opened) ? "\\b" : ""}`;
  return { pattern, languages: LANGUAGE_SIGNS.find(([sign]) => sign.test(code))?.[1] };
}

/** Patterns for importing a module, in those of JavaScript and Python that the repository has. */
export function toImportPatterns(module: string, repository: Repository): CodePattern[] {
  const name = escapeRegExp(module);
  const patterns: CodePattern[] = [
    { pattern: `(from |require\\()["']${name}["'/]`, languages: JS },
    { pattern: `^\\s*(import|from) ${name}\\b`, languages: ["python"] },
  ];
  return patterns.filter(({ languages }) => sourceGlobs(repository, languages).length > 0);
}
