import type { ShellCommand } from "../../shell/line.ts";
import {
  hasOption,
  isListed,
  operandTexts,
  optionValues,
  splitArguments,
} from "../../shell/options.ts";
import { INTERPRETERS } from "../../shell/programs/wrapper-table.ts";

/** What a program does with the text that it reads. */
export type Handling =
  /** Prints a count, a checksum or nothing. */
  | "drops"
  /** Prints it, or parts of it. */
  | "passes-on"
  /** Prints the names of `NAME=value` lines, and other lines whole. */
  | "keeps-names"
  /** Prints it in a form that masking does not recognize. */
  | "encodes"
  /** Sends it elsewhere, or hands it to code that may do anything. */
  | "sends"
  /** Puts it in shell variables. */
  | "loads"
  | "unknown";

const DROPPING =
  "wc cksum md5sum md5 sha1sum sha256sum sha512sum shasum b2sum test [ : true false echo printf";
const SEARCHES = "grep egrep fgrep rg ag";
const FILTERS = `cat tac nl head tail sort uniq cut tr paste join comm column expand fmt pr strings shuf diff sdiff bat batcat less more tee jq yq envsubst git ${SEARCHES}`;
const ENCODERS =
  "base64 base32 basenc xxd od hexdump hd rev fold iconv uuencode openssl gpg age gzip bzip2 xz zstd";
const SENDERS =
  "curl wget http https xh nc ncat netcat socat telnet ssh scp sftp ftp mail sendmail gh pbcopy xclip xsel wl-copy dd sponge";

function keepsOnlyNames({ program, args }: ShellCommand): boolean {
  if (program === "cut") {
    const parsed = splitArguments(args, { values: "-d -f --delimiter --fields" });
    const given = (names: string): string => optionValues(parsed, names).join();
    return (
      given("-d --delimiter") === "=" &&
      given("-f --fields") === "1" &&
      !hasOption(parsed, "--complement")
    );
  }
  const parsed = splitArguments(args, { values: "-F -e" });
  const scripts = [...optionValues(parsed, "-e"), ...operandTexts(parsed).slice(0, 1)];
  if (program === "sed")
    return scripts.some((script) => /^s(.)=\.[*+]\$?\1[^&\\;]*\1g?$/.test(script));
  if (program === "jq") return /^keys(_unsorted)?(\[\])?$/.test(scripts[0] ?? "");
  const [script = ""] = scripts;
  if (program.endsWith("awk")) {
    return optionValues(parsed, "-F")[0] === "=" && /^[^{]*\{\s*print \$1\s*\}$/.test(script);
  }
  const flags = splitArguments(args);
  return (
    isListed(SEARCHES, program) &&
    hasOption(flags, "-o --only-matching") &&
    operandTexts(flags).some((pattern) =>
      /^\^(\[(\^#?=#?|[\w-]+)\][*+]?|\\w[*+]|\\\+)+=?$/.test(pattern),
    )
  );
}

/** Classifies a command by what becomes of the text that it reads. */
export function classifyHandling(command: ShellCommand): Handling {
  const { program, args } = command;
  if (isListed(DROPPING, program)) return "drops";
  if (isListed(SEARCHES, program) || isListed("diff cmp", program)) {
    const quiet =
      program === "cmp" ? "-s" : program === "diff" ? "-q --brief" : "-q -c -l --quiet --count";
    if (hasOption(splitArguments(args, { values: "-e -f" }), quiet)) return "drops";
  }
  if (isListed("cut sed jq awk gawk", program) || isListed(SEARCHES, program)) {
    if (keepsOnlyNames(command)) return "keeps-names";
  }
  if (isListed("sed awk gawk", program)) {
    const hasOwnOutput = args.some((arg) =>
      /system|print.*[>|]|(^|[\s;/{])[gp]*[we](\s|$)/.test(arg),
    );
    return hasOwnOutput ? "sends" : "passes-on";
  }
  // With no command, `xargs` prints its input. A redirect that has no program is `$(<file)`.
  if (program === "" || program === "xargs" || isListed(FILTERS, program)) return "passes-on";
  if (isListed(ENCODERS, program)) return "encodes";
  if (isListed(SENDERS, program)) return "sends";
  if (isListed("read mapfile readarray source . eval export declare typeset local", program))
    return "loads";
  const hasInlineCode =
    isListed(INTERPRETERS, program) && args.some((arg) => /^(-[a-z]*[cep]|--eval)$/.test(arg));
  return hasInlineCode ? "sends" : "unknown";
}
