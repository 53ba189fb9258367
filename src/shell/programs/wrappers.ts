import { shellQuote } from "../../system/shell-quote.ts";
import { toolEquivalent } from "../cmd/commands.ts";
import { parseInvocation } from "../invocation.ts";
import { type Dialect, isKnown, type ShellCommand, type ShellLine, UNKNOWN } from "../line.ts";
import {
  type Arguments,
  hasOption,
  isListed,
  operandTexts,
  optionValues,
  splitArguments,
} from "../options.ts";
import { pathFrom } from "../paths.ts";
import { parseFind } from "./find.ts";
import { AWKS, inlineCommands } from "./inline-commands.ts";
import { inlineSource } from "./inline-source.ts";
import { lookUpProgram, ownEntry } from "./option-tables.ts";
import { guessInnerCommand } from "./unknown-wrappers.ts";
import { unwrapCmd, unwrapPowerShell } from "./windows-shells.ts";
import { INTERPRETERS, SHELLS, WRAPPERS, type Wrapper } from "./wrapper-table.ts";

/** Something that another command runs: a command's words, or a line for a shell. */
export type InnerCommand = ({ words: string[] } | { script: string; positional?: string[] }) &
  Pick<Wrapper, "sameShell" | "elsewhere"> & {
    folder?: string;
    env?: string[];
    /** The shell that reads `script`, if that is not Bash. */
    dialect?: Dialect;
    /** It runs later in the calling shell, whose variables and functions it sees. */
    deferred?: true;
    /** The program is not known to run it. */
    guessed?: true;
  };

/** Homebrew installs these GNU tools with a `g` before their names. */
const GNU_PREFIXED =
  "timeout env nice nohup stdbuf time xargs find sed grep tar make rm cp mv ln cat head tail cut sort tee touch truncate shred dd chmod chown base64";

const WITH_SUBCOMMANDS = new Set(Object.keys(WRAPPERS).map((key) => /^(\S+) /.exec(key)?.[1]));

function unwrap(args: string[], wrapper: Wrapper): InnerCommand[] {
  const syntax = { values: wrapper.values, optionsFirst: true };
  const first = splitArguments(args, syntax);
  // Some take more options after their own operands: `flock FILE -c LINE`.
  const second = splitArguments(operandTexts(first).slice(wrapper.ownOperands ?? 0), syntax);
  const parsed = { options: [...first.options, ...second.options], operands: second.operands };
  if (hasOption(parsed, wrapper.unless ?? "")) return [];

  const operands = operandTexts(parsed);
  const start = operands.findIndex((word) => !/^(\w+=|-$)/.test(word));
  const words = start < 0 ? [] : operands.slice(start);
  const [script] = optionValues(parsed, wrapper.script ?? "");
  const { sameShell, elsewhere } = wrapper;
  const folder = optionValues(parsed, wrapper.folder ?? "").at(-1);
  const context = { sameShell, elsewhere, folder, env: operands.slice(0, Math.max(start, 0)) };
  if (script !== undefined)
    return [{ ...context, script: [script, ...words.map(shellQuote)].join(" ") }];
  if (words.length === 0) return [];
  if (wrapper.joins) return [{ ...context, script: words.join(" ") }];
  // The unknown word in `env $(cat settings) make` may be the program, or assignments before it.
  const named = words.findIndex((word) => word !== UNKNOWN && !/^\w+=/.test(word));
  const readings = named > 0 ? [words, words.slice(named)] : [words];
  return readings.map((each) => ({ ...context, words: each }));
}

/** The words after `env -S TEXT` continue that text, and are no options of `env`. */
function endOptionsAtSplit(args: string[], { values }: Wrapper): string[] {
  const at = args.findIndex((arg) => /^(-[iv]*S|--split-string)$/.test(arg));
  const isOwn = at >= 0 && splitArguments(args.slice(0, at), { values }).operands.length === 0;
  return isOwn ? args.toSpliced(at + 2, 0, "--") : args;
}

function unwrapSubcommand(command: ShellCommand): InnerCommand[] {
  let key = command.program;
  for (const { text, index, after } of parseInvocation(command).operands.slice(0, 6)) {
    const wrapper = ownEntry(WRAPPERS, `${key} ${text}`);
    const rest = command.args.slice(index + 1);
    if (wrapper) return unwrap(key === "mise" ? rest.slice(rest.indexOf("--") + 1) : rest, wrapper);
    if (!after) key = `${key} ${text}`;
  }
  return [];
}

/** pnpm, Yarn and Bun run an installed program by its bare name. */
function unwrapPackageProgram(command: ShellCommand): InnerCommand[] {
  const subcommands =
    "add install remove update upgrade test link unlink list info why init create publish pack config audit outdated patch workspace workspaces global npm env set dlx exec x";
  const first = parseInvocation(command).operands.find(
    ({ after, optional }) => !after && !optional,
  );
  if (!first || isListed(subcommands, first.text)) return [];
  return [{ words: command.args.slice(first.index) }];
}

function unwrapShell(command: ShellCommand, line: ShellLine): InnerCommand[] {
  const { args, env, cwd, input } = command;
  const parsed = splitArguments(
    args.map((arg) => arg.replace(/^\+(?=[a-zO]+$)/, "-")),
    { values: "-o -O --rcfile --init-file", optionsFirst: true },
  );
  if (hasOption(parsed, "-n --version --help")) return [];
  const [startupFile] = hasOption(parsed, "-i")
    ? [...optionValues(parsed, "--rcfile --init-file"), env.ENV]
    : [env.BASH_ENV];
  const startup = startupFile && line.written.get(pathFrom(cwd, startupFile));
  // The startup file's own shells must not read it again.
  const first = startup ? [{ script: startup, env: ["BASH_ENV=", "ENV="] }] : [];
  return [...first, ...shellScript(parsed, input, line)];
}

function shellScript(parsed: Arguments, input: string, line: ShellLine): InnerCommand[] {
  const [first, ...rest] = operandTexts(parsed);
  if (hasOption(parsed, "-c")) return [{ script: first ?? "", positional: rest.slice(1) }];
  if (hasOption(parsed, "-s")) return [{ script: input, positional: operandTexts(parsed) }];
  if (first === undefined || isListed("- /dev/stdin", first)) return [{ script: input }];
  line.doubts.add("it runs a script");
  return /[./]/.test(first) ? [{ words: [first, ...rest] }] : [];
}

function unwrapXargs({ args, input }: ShellCommand): InnerCommand[] {
  const parsed = splitArguments(args, {
    values:
      "-a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs -s -R -S --process-slot-var",
    joined: "-i -l -e",
    optionsFirst: true,
  });
  const words = operandTexts(parsed);
  if (words.length === 0) return [];
  const isPlain = !hasOption(parsed, "-a --arg-file -d --delimiter") && !/['"\\]/.test(input);
  const text = isPlain ? input.trim() : UNKNOWN;
  if (!hasOption(parsed, "-I -J -i --replace")) {
    return [{ words: [...words, ...text.split(/\s+/).filter(Boolean)] }];
  }
  const [placeholder] = optionValues(parsed, "-I -J -i --replace");
  return fillPlaceholder(words, placeholder || "{}", text.split("\n"));
}

function fillPlaceholder(words: string[], placeholder: string, items: string[]): InnerCommand[] {
  const isSmall = items.length * words.join("").length * items.join("").length < 1e7;
  return (isSmall ? items : [UNKNOWN]).map((item) => ({
    words: words.map((word) => word.split(placeholder).join(item)),
  }));
}

/** The settings that git takes from the line's variables, each as `key=value`. */
function settingsFromEnvironment({ env }: ShellCommand): string[] {
  const numbered = Object.keys(env)
    .filter((name) => name.startsWith("GIT_CONFIG_KEY_"))
    .map((name) => `${env[name]}=${env[name.replace("KEY", "VALUE")]}`);
  const quoted = env.GIT_CONFIG_PARAMETERS?.replaceAll("'='", "=").match(/(?<=(^| )')[^']+/g) ?? [];
  return [...numbered, ...quoted];
}

function unwrapGit(command: ShellCommand): InnerCommand[] {
  const invocation = parseInvocation(command);
  const [subcommand] = invocation.operands;
  if (!subcommand) return [];
  if (subcommand.text === "rebase") {
    return optionValues(invocation, "--exec").map((script) => ({ script }));
  }
  const prefix = `alias.${subcommand.text}=`;
  const alias = [
    ...optionValues(invocation.globals, "-c"),
    ...settingsFromEnvironment(command),
  ].find((each) => each.startsWith(prefix));
  if (!alias) return unwrapSubcommand(command);
  const body = alias.slice(prefix.length);
  const rest = command.args.slice(subcommand.index + 1).map(shellQuote);
  return [{ script: [body.startsWith("!") ? body.slice(1) : `git ${body}`, ...rest].join(" ") }];
}

/** The variables that hold a command for git to run, with the subcommands that run it. */
const GIT_HELPERS = {
  GIT_SSH_COMMAND: "clone fetch pull push ls-remote",
  GIT_SEQUENCE_EDITOR: "rebase",
  GIT_EDITOR: "commit merge rebase revert cherry-pick tag",
};

function gitHelpers(command: ShellCommand): InnerCommand[] {
  const subcommand = parseInvocation(command).operands[0]?.text ?? "";
  return Object.entries(GIT_HELPERS).flatMap(([name, subcommands]) => {
    const script = isListed(subcommands, subcommand) && command.env[name];
    return script ? [{ script, env: [`${name}=`] }] : [];
  });
}

function unwrapParallel({ args, input }: ShellCommand, line: ShellLine): InnerCommand[] {
  const values =
    "-j -n -L -N -a -d --jobs --results --joblog --nice --max-args --delimiter --header --workdir --timeout --delay --halt --colsep";
  const parsed = splitArguments(args, { values, optionsFirst: true });
  if (hasOption(parsed, "--dry-run")) return [];
  const words = operandTexts(parsed);
  line.doubts.add("it builds commands from its input");
  const end = words.includes(":::") ? words.indexOf(":::") : words.length;
  const items = end < words.length ? words.slice(end + 1) : input.trim().split("\n");
  const template = words.slice(0, end);
  if (template.length === 0) return items.map((script) => ({ script }));
  const withSlot = template.some((word) => word.includes("{}")) ? template : [...template, "{}"];
  // It hands the joined words to a shell, or with `--quote` runs them as they are.
  return [
    { script: words.filter((word) => word !== ":::").join(" ") },
    ...fillPlaceholder(withSlot, "{}", items),
  ];
}

function unwrapInterpreter(command: ShellCommand, line: ShellLine): InnerCommand[] {
  const { program, args } = command;
  const at = args.findIndex((arg) => !/^-[A-Zbdqsu]+$/.test(arg));
  const [first = "", ...rest] = args.slice(Math.max(at, 0));
  if (program === "python" && first.startsWith("-m")) {
    return [{ words: first === "-m" ? rest : [first.slice(2), ...rest] }];
  }
  const script = args.findIndex((arg) => !arg.startsWith("-"));
  if (inlineSource(command) !== undefined) {
    line.doubts.add("it runs code in another language");
    return inlineCommands(command);
  }
  if (script < 0) return [];
  line.doubts.add("it runs a script");
  return /[./]/.test(args[script] ?? "") ? [{ words: args.slice(script) }] : [];
}

/** rtk runs a command and shortens its output. A few of its subcommands stand in for a program. */
function unwrapRtk({ args }: ShellCommand): InnerCommand[] {
  const [first, ...rest] = operandTexts(splitArguments(args, { optionsFirst: true }));
  if (!first) return [];
  if (isListed("proxy err test summary", first)) return unwrap(rest, { joins: true });
  if (isListed("read json log smart", first)) return [{ words: ["cat", ...rest] }];
  return [{ words: first === "grep" ? ["grep", "-r", ...rest] : [first, ...rest] }];
}

/** The usual name of a program that is installed under another, as `gsed` and `git-push` are. */
function usualName({ program, word }: ShellCommand): string[] | undefined {
  if (program.startsWith("g") && isListed(GNU_PREFIXED, program.slice(1)))
    return [program.slice(1)];
  const subcommand = program.startsWith("git-") ? program.slice(4) : "";
  const isGit =
    word.includes("/git-core/") || ownEntry(lookUpProgram("git").subcommands, subcommand);
  return subcommand && isGit ? ["git", subcommand] : undefined;
}

/** The commands that a command runs. Where they cannot be known, adds a reason to `line.doubts`. */
export function innerCommands(command: ShellCommand, line: ShellLine): InnerCommand[] {
  const { program, args } = command;
  const script = /[./]/.test(command.word) && line.written.get(pathFrom(command.cwd, command.word));
  const isShellScript =
    isListed(SHELLS, command.via.at(-1) ?? "") ||
    /^#!.*sh\b/.test(script || "") ||
    program.endsWith(".sh");
  if (script && program.endsWith(".ps1")) return [{ script, dialect: "powershell" }];
  if (script && isShellScript) return [{ script, positional: args }];
  const wrapper = ownEntry(WRAPPERS, program);
  if (wrapper) {
    const inner = unwrap(program === "env" ? endOptionsAtSplit(args, wrapper) : args, wrapper);
    const feedsShell = program === "ssh" && inner.length === 0 && isKnown(command.input);
    return feedsShell ? [{ script: command.input, elsewhere: true }] : inner;
  }
  if (isListed(SHELLS, program)) return unwrapShell(command, line);
  const usual = usualName(command);
  if (usual) return [{ words: [...usual, ...args] }];
  switch (program) {
    case "eval":
      return [{ script: args.slice(args[0] === "--" ? 1 : 0).join(" "), sameShell: true }];
    case "trap":
      return operandTexts(splitArguments(args))
        .slice(0, 1)
        .map((script) => ({ script, deferred: true }));
    case "source":
    case ".": {
      const script =
        args[0] === "/dev/stdin"
          ? command.input
          : line.written.get(pathFrom(command.cwd, args[0] ?? ""));
      line.doubts.add("it runs a script");
      return script ? [{ script, sameShell: true }] : [];
    }
    case "su":
    case "script": {
      const parsed = splitArguments(args, { values: "-c --command" });
      return optionValues(parsed, "-c --command").map((script) => ({ script }));
    }
    case "pwsh":
    case "powershell":
      return unwrapPowerShell(command, line);
    case "cmd":
      return unwrapCmd(command);
    case "findstr":
    case "robocopy":
    case "xcopy": {
      const words = toolEquivalent(program, args, line.globs);
      return words ? [{ words }] : [];
    }
    case "xargs":
      return unwrapXargs(command);
    case "rtk":
      return unwrapRtk(command);
    case "parallel":
      return unwrapParallel(command, line);
    case "find": {
      const { found, commands } = parseFind(args, line.globs);
      return commands.flatMap((words) => fillPlaceholder(words, "{}", found));
    }
    case "git":
      return [...unwrapGit(command), ...gitHelpers(command)];
    case "pnpm":
    case "yarn":
    case "bun":
      return [
        ...unwrapSubcommand(command),
        ...unwrapPackageProgram(command),
        ...inlineCommands(command),
      ];
    default:
      if (isListed(INTERPRETERS, program)) return unwrapInterpreter(command, line);
      if (isListed(AWKS, program)) return inlineCommands(command);
      return WITH_SUBCOMMANDS.has(program) ? unwrapSubcommand(command) : guessInnerCommand(command);
  }
}
