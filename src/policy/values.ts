import type { Parameter } from "../kinds/kind.ts";
import { parseSeconds } from "../system/duration.ts";
import { errorMessage, InputError } from "../system/errors.ts";
import type { Field } from "./fields.ts";

type ValueType = Parameter["type"];

const CODE_SPAN = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/g;
const QUOTED = /^(?:"([^"]*)"|'([^']*)'|“([^”]*)”|‘([^’]*)’)$/;
const NAME_TYPES: ValueType[] = ["glob", "path", "tool"];

/** A field's values, each checked against `type`. */
export function parseValues(field: Field, type: ValueType, file: string): string[] {
  const fail = (problem: string, line: number): InputError =>
    new InputError(`"${field.key}" ${problem}`, { file, line });
  const typed = field.value ? [{ text: field.value, line: field.line }] : field.listed;
  const fenced = field.value ? [] : field.code;

  const values = [
    ...typed.flatMap(({ text, line }) => {
      const found = splitValues(text, type);
      if (found) return found.map((value) => ({ value, line }));
      throw fail("is unclear. Put each value in backticks, with no other words.", line);
    }),
    ...fenced
      .flatMap((code) => (type === "script" ? [code] : code.split("\n").filter(Boolean)))
      .map((value) => ({ value: value.trim(), line: field.line })),
  ];
  if (!values.length) throw fail("has no value.", field.line);
  for (const { value, line } of values) {
    const problem = value.trim() ? findValueProblem(value, type) : "has no value.";
    if (problem) throw fail(problem, line);
  }
  return values.map(({ value }) => value);
}

/** The values in `text`, or null where it could be read in more than one way. */
function splitValues(text: string, type: ValueType): string[] | null {
  const spans = [...text.matchAll(CODE_SPAN)].map(([, , code = ""]) =>
    type === "pattern" ? code.replace(/^ (.*) $/, "$1") : code.trim(),
  );
  const between = text.replace(CODE_SPAN, " ");
  if (type === "text") return spans.length === 1 && /^\s*\.?$/.test(between) ? spans : [text];
  if (spans.length) return /^(?:[\s,;.]|\band\b|\bor\b)*$/.test(between) ? spans : null;
  if (text.includes("`")) return null;

  const quoted = QUOTED.exec(text)?.slice(1).join("");
  if (quoted !== undefined) return [quoted];
  if (type === "pattern") return [text];
  // A Markdown formatter escapes these in text.
  const bare = text.replace(/\\([*_[\]])/g, "$1");
  if (NAME_TYPES.includes(type)) {
    const names = bare.split(/\s*,\s*(?![^{]*\})/);
    return names.some((name) => /[\s"“”;]|^'|\w\.$|^\[[^\]]*$/.test(name)) ? null : names;
  }
  const hasRemark = /^\[\S|, |\s[(#]|\s(?:or|and|[-–—])\s|\w\.$/.test(bare);
  return type === "command" && hasRemark ? null : [bare];
}

function findValueProblem(value: string, type: ValueType): string | undefined {
  if (type === "duration" && (parseSeconds(value) ?? Number.POSITIVE_INFINITY) > 3600) {
    return `must be a time with its unit, such as 90s or 20m, and at most 1h. It is "${value}".`;
  }
  if (type === "count" && !/^[1-9]\d{0,5}$/.test(value)) {
    return `must be a whole number from 1, not "${value}".`;
  }
  if ((type === "command" || type === "script") && /(^|\s)[–—−]\w/.test(value)) {
    return 'has a typographic dash, which no command reads as an option. Type "-" or "--".';
  }
  if (type === "command") return findCommandProblem(value);
  if (type === "tool" && !/^[\w*.:-]+$/.test(value)) {
    return `must be a tool's name, where * matches any text, not "${value}".`;
  }
  if ((type === "glob" || type === "path") && /\\[\w.]|\\$/.test(value)) {
    return `has a backslash. Write it as "${value.replaceAll("\\", "/")}".`;
  }
  if (type === "glob" && value.startsWith("!")) {
    return 'cannot start with "!". Give what is left out as "except".';
  }
  if (type !== "pattern") return undefined;
  if (/^\/.*\\.*\/[gimsu]*$|^\/.+\/[gims]{1,2}$/.test(value)) {
    return 'is written without slashes or flags around it. For a real slash, start with "\\/".';
  }
  try {
    new RegExp(value);
    return undefined;
  } catch (error) {
    return `is not a regular expression (${errorMessage(error).split(": ").at(-1)}).`;
  }
}

/** Why a command would match nothing, or only part of what it says. */
function findCommandProblem(command: string): string | undefined {
  const unquoted = command.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/g, "_");
  if (/['"]/.test(unquoted)) return "has a quote that is never closed.";
  if (/^[$#-]|^\w+\(/.test(unquoted)) return "must start with a program's name, as in `git push`.";
  if (/&&|\|\||;\s*\S/.test(unquoted)) return "holds several commands. Give each its own bullet.";
  if (/<[\w -]+>|\s(\.\.\.|…)(\s|$)/.test(unquoted)) {
    return "has a placeholder. Leave it out: further arguments match anyway.";
  }
  return undefined;
}
