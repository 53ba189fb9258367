/** How a program reads its options. Lists are separated by spaces. */
export interface Syntax {
  /** The options that take a value. */
  values?: string;
  /** The options whose value, if any, is joined to them: `sed -i.bak`. */
  joined?: string;
  /** `-name` is one option, and not four. */
  singleDash?: boolean;
  /** Options end at the first operand, as they do for a wrapper. */
  optionsFirst?: boolean;
  /** The program's options are not all known, so any option may take a value. */
  guess?: boolean;
  /** The options that are known to take no value, where the rest are a guess. */
  switches?: string;
  /** The options that are followed by a command, whose words up to `;` or `+` are operands. */
  commands?: string;
}

export interface Option {
  name: string;
  value?: string;
}

export interface Operand {
  text: string;
  /** Its position among the arguments. */
  index: number;
  /** The option that it may be the value of, where that is a guess. */
  after?: Option;
  /** The command would mean much the same without it, as with `run` in `pnpm run build`. */
  optional?: boolean;
  /** Another name for the same thing, such as `main` for `HEAD:main`. */
  also?: string;
}

export interface Arguments {
  options: Option[];
  operands: Operand[];
}

const USUAL_SWITCHES = /^--?(no-.*|insecure.*|help|json|silent|quiet|verbose|debug|dry-run)$/;

/** Whether a space-separated list holds `word`. */
export function isListed(list: string | undefined, word: string): boolean {
  return (
    list !== undefined && word !== "" && !word.includes(" ") && ` ${list} `.includes(` ${word} `)
  );
}

function parseOptionWord(arg: string, syntax: Syntax): Option[] {
  const isLong =
    arg.startsWith("--") ||
    syntax.singleDash ||
    (syntax.guess && !/^-[a-z\d]{1,4}$/i.test(arg) && !isListed(syntax.values, arg.slice(0, 2)));
  if (isLong) {
    const equals = arg.indexOf("=");
    const name = equals < 0 ? arg : arg.slice(0, equals);
    const value = equals < 0 ? undefined : arg.slice(equals + 1);
    return [{ name: syntax.singleDash ? name.replace(/^--/, "-") : name, value }];
  }
  const options: Option[] = [];
  for (let at = 1; at < arg.length; at += 1) {
    const name = `-${arg[at]}`;
    if (isListed(syntax.values, name) || isListed(syntax.joined, name) || arg[at + 1] === "=") {
      return [...options, { name, value: arg.slice(at + 1).replace(/^=(?=.)/, "") || undefined }];
    }
    options.push({ name });
  }
  return options;
}

/** Splits arguments into operands and options, unbundled and with their values. */
export function splitArguments(args: string[], syntax: Syntax = {}): Arguments {
  const options: Option[] = [];
  const operands: Operand[] = [];
  let ended = false;
  let after: Option | undefined;
  let inCommand = false;
  for (let index = 0; index < args.length; index += 1) {
    const text = args[index] ?? "";
    if (ended || inCommand || !text.startsWith("-") || text === "-") {
      inCommand &&= text !== ";" && !(text === "+" && args[index - 1] === "{}");
      operands.push({ text, index, after: ended ? undefined : after });
      ended ||= syntax.optionsFirst === true;
      after = undefined;
    } else if (text === "--") {
      ended = true;
    } else {
      for (const option of parseOptionWord(text, syntax)) options.push(option);
      const last = options.at(-1);
      if (last && last.value === undefined && isListed(syntax.values, last.name)) {
        index += 1;
        last.value = args[index] ?? "";
      }
      inCommand = isListed(syntax.commands, text);
      const isSwitch =
        USUAL_SWITCHES.test(last?.name ?? "") || isListed(syntax.switches, last?.name ?? "");
      after = syntax.guess && !isSwitch && last?.value === undefined ? last : undefined;
    }
  }
  return { options, operands };
}

/** Whether any of the options in `names` is given. */
export function hasOption({ options }: Arguments, names: string): boolean {
  return options.some((option) => isListed(names, option.name));
}

/** The values given to the options in `names`. */
export function optionValues({ options }: Arguments, names: string): string[] {
  return options.flatMap(({ name, value }) => (isListed(names, name) ? (value ?? []) : []));
}

/** The operands' text. */
export function operandTexts({ operands }: Arguments): string[] {
  return operands.map((operand) => operand.text);
}
