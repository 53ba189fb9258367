import { isKnown, type ShellCommand, UNKNOWN } from "../line.ts";
import { type Arguments, hasOption, isListed } from "../options.ts";
import { matchesWildcard } from "../wildcards.ts";
import { parseFind } from "./find.ts";

/** Optional words before a program's subcommand, such as `run` in `pnpm run build`. */
const SUBCOMMAND_PREFIXES: Record<string, RegExp> = {
  pnpm: /^run(?= .)/,
  bun: /^run(?= .)/,
  yarn: /^(run|global|workspace \S+)(?= .)/,
  docker: /^(container|image(?= (push|pull|build|tag)\b))/,
  cargo: /^\+\S+/,
  gcloud: /^(alpha|beta)\b/,
};

function addImpliedPushOptions(parsed: Arguments): void {
  const { options, operands } = parsed;
  if (hasOption(parsed, "--mirror")) options.push({ name: "--force" });
  for (const refspec of operands.slice(1)) {
    if (refspec.text.startsWith("+")) options.push({ name: "--force" });
    refspec.text = refspec.text.replace(/^\+/, "");
    if (/^:./.test(refspec.text)) options.push({ name: "--delete" });
    refspec.also = refspec.text.replace(/^(.*:)?(refs\/heads\/)?/, "");
  }
}

/** Git's `--no-force` cancels a `--force` in front of it. */
function dropNegatedOptions(parsed: Arguments): void {
  const lastAt = new Map(parsed.options.map(({ name }, index) => [name, index]));
  parsed.options = parsed.options.filter(
    ({ name }, index) => (lastAt.get(`--no-${name.slice(2)}`) ?? -1) < index,
  );
}

/** An option whose name is partly unknown, as in `rm -$FLAGS`, counts as each destructive one that fits. */
function addHiddenOptions({ options }: Arguments): void {
  const hidden = options.flatMap(({ name }) =>
    isKnown(name) ? [] : name.replaceAll(UNKNOWN, "*"),
  );
  for (const name of ["--force", "--hard", "--recursive"]) {
    if (hidden.some((pattern) => matchesWildcard(pattern, name))) options.push({ name });
  }
}

/** `-exec rm {}` counts as `-delete`, and a `-delete` that is another action's value does not. */
function settleDeletion(args: string[], parsed: Arguments): void {
  const { deletes, commands } = parseFind(args, new Map());
  const runsRm = commands.some((words) => /^(env )?(\S*\/)?rm .*\{\}/.test(words.join(" ")));
  parsed.options = parsed.options.filter(({ name }) => name !== "-delete");
  if (deletes || runsRm) parsed.options.push({ name: "-delete" });
}

/** Adds implied options and operands, such as `--force` for `+main`. Returns the added depth. */
export function addImpliedOptions({ program, args }: ShellCommand, parsed: Arguments): number {
  const { operands } = parsed;
  const [first, second] = operands;
  const subcommand = first?.text ?? "";
  if (program === "git") dropNegatedOptions(parsed);
  if (program === "git" || program === "rm") addHiddenOptions(parsed);
  if (program === "git" && subcommand === "push") addImpliedPushOptions(parsed);
  if (program === "find") settleDeletion(args, parsed);
  if (program === "chmod" && first) first.text = subcommand.replace(/^0(?=\d{3}$)/, "");
  if (program === "pnpm" && first?.text === "install" && second && !second.after)
    first.also = "add";
  if (
    isListed("terraform tofu", program) &&
    first?.text === "apply" &&
    hasOption(parsed, "-destroy")
  ) {
    first.also = "destroy";
  }
  if (program === "yarn" && !first && !hasOption(parsed, "-v -h --version --help")) {
    operands.push({ text: "install", index: args.length });
  }
  if (program === "npm" && isListed("test start stop restart", subcommand)) {
    operands.unshift({ text: "run", index: args.length });
    return 1;
  }

  if (!Object.hasOwn(SUBCOMMAND_PREFIXES, program)) return 0;
  const words = operands.filter(({ after }) => !after).slice(0, 3);
  const prefix = SUBCOMMAND_PREFIXES[program]?.exec(words.map(({ text }) => text).join(" "))?.[0];
  const count = prefix?.split(" ").length ?? 0;
  for (const word of words.slice(0, count)) word.optional = true;
  return count;
}
