import { isKnown, type ShellCommand, type ShellLine, UNKNOWN } from "../line.ts";
import type { InnerCommand } from "./wrappers.ts";

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** The options of `pwsh` that take a value, and do not end its options. */
const TAKES_VALUE = /^(ex|ep$|wo|wd$|w$|wi|o|if$|inp|config|settings|custom|psc|v$|version$)/;

/** Decodes base64 of UTF-16. The mod has neither `Buffer` nor `atob`. */
function decodeCommand(encoded: string): string {
  if (!/^[\w+/=\s]*$/.test(encoded)) return UNKNOWN;
  const bits = [...encoded.replace(/[=\s]/g, "")]
    .map((digit) => BASE64.indexOf(digit).toString(2).padStart(6, "0"))
    .join("");
  const units = bits.match(/.{16}/g) ?? [];
  return units
    .map((unit) => String.fromCharCode(Number.parseInt(unit.slice(8) + unit.slice(0, 8), 2)))
    .join("");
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
    if (/^w[od]/.test(name)) [folder] = rest;
    if (TAKES_VALUE.test(name)) at += 1;
  }
  return isKnown(input) || args.at(-1)?.match(/^--?(v|h)/i) === null ? run("-") : [];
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
