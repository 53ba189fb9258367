import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { type ShellCommand, type ShellLine, UNKNOWN } from "../line.ts";
import type { InnerCommand } from "./wrappers.ts";

/** The options of `pwsh` that take a value, and do not end its options. */
const TAKES_VALUE = /^(ex|ep$|wo|wd$|w$|wi|o|if$|inp|config|settings|custom|psc|v$|version$)/;

/** Decodes Base64 of UTF-16. */
function decodeCommand(encoded: string): string {
  const units = tryOrUndefined(() => atob(encoded))?.match(/../gs);
  const characters = units?.map((unit) =>
    String.fromCharCode(unit.charCodeAt(0) + 256 * unit.charCodeAt(1)),
  );
  return characters?.join("") ?? UNKNOWN;
}

/** What `pwsh` or `powershell` runs. */
export function unwrapPowerShell(
  { program, args, input }: ShellCommand,
  line: ShellLine,
): InnerCommand[] {
  let folder: string | undefined;
  const run = (script: string): InnerCommand[] => [
    // A script block is handed over as its content.
    {
      dialect: "powershell",
      folder,
      script: script === "-" ? input : script.replace(/^\{.*\}$/s, "& $&"),
    },
  ];
  const runFile = (words: string[]): InnerCommand[] => {
    if (words[0] === "-") return run("-");
    line.doubts.add("it runs a script");
    return [{ folder, words }];
  };
  for (let at = 0; at < args.length; at += 1) {
    const name = /^(?:--?|\/)([a-z]+)$/i.exec(args[at] ?? "")?.[1]?.toLowerCase();
    const rest = args.slice(name ? at + 1 : at);
    // Windows PowerShell takes a bare word for a command, and PowerShell 7 for a file.
    if (!name) return program === "pwsh" ? runFile(rest) : run(rest.join(" "));
    if ("command".startsWith(name)) return run(rest.join(" "));
    if (name === "cwa" || name === "commandwithargs") return run(rest[0] ?? "");
    if ("file".startsWith(name)) return runFile(rest);
    if (name === "ec" || "encodedcommand".startsWith(name))
      return run(decodeCommand(rest[0] ?? ""));
    if (program === "pwsh" && /^(v|version|h|help)$/.test(name)) return [];
    if (/^w[od]/.test(name)) [folder] = rest;
    if (TAKES_VALUE.test(name)) at += 1;
  }
  return run("-");
}

/** What `cmd` runs. Git Bash needs its `/c` written as `//c`. */
export function unwrapCmd({ args, input }: ShellCommand): InnerCommand[] {
  const at = args.findIndex((arg) => /^(\/\/?[a-z](:\w+)?)*?\/\/?[ck]/i.test(arg));
  if (at < 0) return [{ dialect: "cmd", script: input }];
  const joined = args[at]?.replace(/^.*?\/[ck]/i, "");
  const words = [...(joined ? [joined] : []), ...args.slice(at + 1)];
  // The caller quotes each word that has a space, and cmd drops the quotes around a whole line.
  const isLine = (word: string, index: number): boolean =>
    index === 0 && (words.length === 1 || !/\.(exe|cmd|bat)$/i.test(word));
  const quoted = words.map((word, index) =>
    /\s/.test(word) && !isLine(word, index) ? `"${word}"` : word,
  );
  return [{ dialect: "cmd", script: quoted.join(" ") }];
}
