import type { Parameter } from "../kinds/kind.ts";
import { parseSeconds } from "../system/duration.ts";
import { InputError } from "../system/errors.ts";
import type { Field } from "./fields.ts";
import { readBranch } from "./value-types/branch.ts";
import { readCommand } from "./value-types/command.ts";
import { readFilePath, readGlob } from "./value-types/path.ts";
import { readPattern } from "./value-types/pattern.ts";
import type { Reading } from "./value-types/reading.ts";
import { readScript } from "./value-types/script.ts";
import { readTool } from "./value-types/tool.ts";

type ValueType = Parameter["type"];

const CODE_SPAN = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/g;
const QUOTED = /^(?:"([^"]*)"|'([^']*)'|“([^”]*)”|‘([^’]*)’)$/;
const NAME_TYPES: ValueType[] = ["glob", "path", "branch", "tool"];
const READERS: Record<ValueType, (value: string) => Reading> = {
  command: readCommand,
  script: readScript,
  tool: readTool,
  glob: readGlob,
  path: readFilePath,
  branch: readBranch,
  pattern: readPattern,
  count: readCount,
  duration: readDuration,
  "yes-no": readYesOrNo,
  example: (value) => [value],
  phrase: (value) => [value],
  text: (value) => [value],
};

/** A field's values, each checked against `type` and in the spelling that the gates compare. */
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
  return values.flatMap(({ value, line }) => {
    const reading = readValue(value, type);
    if ("problem" in reading) throw fail(reading.problem, line);
    return reading;
  });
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

function readValue(value: string, type: ValueType): Reading {
  if (!value.trim()) return { problem: "has no value." };
  if ((type === "command" || type === "script") && /(^|\s)[–—−]\w/.test(value)) {
    return {
      problem: 'has a typographic dash, which no command reads as an option. Type "-" or "--".',
    };
  }
  // Quotes inside the backticks are no part of a name.
  const unquoted = NAME_TYPES.includes(type) && QUOTED.exec(value)?.slice(1).join("");
  const reading = READERS[type](unquoted || value);
  return "problem" in reading || reading.length > 0 ? reading : { problem: "has no value." };
}

function readDuration(value: string): Reading {
  if ((parseSeconds(value) ?? Number.POSITIVE_INFINITY) <= 3600) return [value];
  return {
    problem: `must be a time with its unit, such as 90s or 20m, and at most 1h. It is "${value}".`,
  };
}

function readCount(value: string): Reading {
  return /^[1-9]\d{0,5}$/.test(value)
    ? [value]
    : { problem: `must be a whole number from 1, not "${value}".` };
}

function readYesOrNo(value: string): Reading {
  if (/^(yes|true)\.?$/i.test(value)) return ["yes"];
  return /^(no|false)\.?$/i.test(value)
    ? ["no"]
    : { problem: `must be yes or no, not "${value}".` };
}
