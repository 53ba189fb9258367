import type { Effect } from "../effect.ts";
import { type ShellCommand, UNKNOWN } from "../line.ts";
import { isListed } from "../options.ts";
import { AWKS } from "./inline-commands.ts";
import { readableSource } from "./inline-source.ts";

const FILE_CALL =
  /\b(open|Path|readFileSync|writeFileSync|appendFileSync|unlinkSync|os\.remove|File\.read|Bun\.file|file_get_contents)\((["'`])([^"'`\n]{1,300})\2(?:, ?["'](\w)|\)\.(read|write|unlink))?/g;

const AWK_READ = /\bgetline(?: \w+)? *< *"([^"\n]+)"/g;

/** The files that inline code opens by a constant path. A path that is worked out as it runs is not detected. */
export function inlineCodeEffects(command: ShellCommand): Effect[] {
  if (isListed(AWKS, command.program)) {
    return [...command.args.join("\n").matchAll(AWK_READ)].map(([, path = ""]) => ({
      access: "read",
      path,
    }));
  }
  const code = readableSource(command);
  return [...code.matchAll(FILE_CALL)].flatMap(
    ([, name = "", , path = "", mode = "r", method]): Effect[] => {
      const verb = name === "Path" ? (method ?? "") : name;
      if (/^(unlink|os\.remove)/.test(verb)) return [{ access: "delete", path }];
      if (/^(write|append)/.test(verb) || (verb === "open" && mode !== "r")) {
        return [{ access: "write", path, added: UNKNOWN }];
      }
      return verb ? [{ access: "read", path }] : [];
    },
  );
}
