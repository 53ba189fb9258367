import type { Effect } from "../effect.ts";
import { type ShellCommand, UNKNOWN } from "../line.ts";
import { isListed } from "../options.ts";
import { INTERPRETERS } from "./wrapper-table.ts";

const CALL =
  /\b(open|Path|readFileSync|writeFileSync|appendFileSync|unlinkSync|os\.remove)\((["'])([^"'\n]{1,300})\2(?:, ?["'](\w)|\)\.(read|write|unlink))?/g;

/** The files that code on the line opens by a plain name. Anything cleverer stays unseen. */
export function inlineCodeEffects({ program, args, input }: ShellCommand): Effect[] {
  if (!isListed(INTERPRETERS, program)) return [];
  const flag = args.findIndex((arg) => isListed("-c -e -p --eval", arg));
  const isFed = args.every((arg) => arg.startsWith("-"));
  const code = flag >= 0 ? (args[flag + 1] ?? "") : isFed ? input : "";
  return [...code.matchAll(CALL)].flatMap(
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
