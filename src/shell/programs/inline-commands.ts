import type { ShellCommand } from "../line.ts";
import { isListed } from "../options.ts";
import { STRING } from "./inline-constants.ts";
import { readableSource } from "./inline-source.ts";
import type { InnerCommand } from "./wrappers.ts";

export const AWKS = "awk gawk mawk nawk";

const RUNS_A_LINE = String.raw`system|popen|execSync|subprocess\.\w+`;
const DELETES_A_FOLDER = "rmtree|rm_rf|rm_r";

/** A string that stands alone matches too, so that a call quoted inside it is passed over. */
const CALL_OR_STRING = new RegExp(
  String.raw`\b(?:(${RUNS_A_LINE})|${DELETES_A_FOLDER})\(\s*(${STRING})\s*[,)]|${STRING}`,
  "gs",
);

function unquote(literal: string): string {
  return literal.slice(1, -1).replace(/\\(x[\da-f]{2}|[0-7]{3}|.)/gis, (_, code: string) => {
    if (code.length === 1) return code === "n" ? "\n" : code;
    return String.fromCharCode(Number(code.startsWith("x") ? `0${code}` : `0o${code}`));
  });
}

/** In awk, a string on either side of a pipe is a command. */
const AWK_PIPE = /("(?:[^"\\]|\\.)*") *\| *getline\b|\bprintf?\b[^|;}]*\| *("(?:[^"\\]|\\.)*")/g;

/** What a one-liner in another language runs or deletes, where it gives that as one string literal. */
export function inlineCommands(command: ShellCommand): InnerCommand[] {
  const isAwk = isListed(AWKS, command.program);
  const code = isAwk
    ? (command.args.find((arg) => /system\(|getline|print/.test(arg)) ?? "")
    : readableSource(command);
  const called = [...code.matchAll(CALL_OR_STRING)].flatMap(
    ([, runner, literal]): InnerCommand[] => {
      if (!literal) return [];
      return [runner ? { script: unquote(literal) } : { words: ["rm", "-r", unquote(literal)] }];
    },
  );
  const piped = isAwk ? [...code.matchAll(AWK_PIPE)] : [];
  return [...called, ...piped.map(([, from, to]) => ({ script: unquote(from ?? to ?? "") }))];
}
