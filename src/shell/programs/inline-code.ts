import type { Effect } from "../effect.ts";
import { type ShellCommand, UNKNOWN } from "../line.ts";
import { isListed } from "../options.ts";
import { INTERPRETERS } from "./wrapper-table.ts";

const FILE_CALL =
  /\b(open|Path|readFileSync|writeFileSync|appendFileSync|unlinkSync|os\.remove)\((["'])([^"'\n]{1,300})\2(?:, ?["'](\w)|\)\.(read|write|unlink))?/g;

/** The files that inline code opens by a string literal. Computed paths are not detected. */
export function inlineCodeEffects({ program, args, input }: ShellCommand): Effect[] {
  if (!isListed(INTERPRETERS, program)) return [];
  const flag = args.findIndex((arg) => isListed("-c -e -p --eval", arg));
  const readsStdin = args.every((arg) => arg.startsWith("-"));
  const code = flag >= 0 ? (args[flag + 1] ?? "") : readsStdin ? input : "";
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
