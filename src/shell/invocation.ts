import type { ShellCommand } from "./line.ts";
import { type Arguments, type Option, splitArguments } from "./options.ts";
import { addImpliedOptions } from "./programs/implied-options.ts";
import { lookUpProgram, ownEntry, type Program } from "./programs/option-tables.ts";

/** A command's arguments, with options and subcommands in their usual spelling. */
export interface Invocation extends Arguments {
  /** How many leading operands may be subcommands. */
  depth: number;
  /** The options before the subcommand, for a program that keeps them apart. */
  globals: Arguments;
}

const invocations = new WeakMap<ShellCommand, Invocation>();

function usualSpelling(groups: string | undefined, word: string): string | undefined {
  if (!groups?.includes(word)) return undefined;
  const group = groups.split(" ").find((each) => each.split("=").includes(word));
  return group?.split("=")[0];
}

/** Git and GNU tools accept any unambiguous prefix of a long option. */
function completeLongOption(name: string, program: Program): string | undefined {
  if (program.guess || !name.startsWith("--")) return undefined;
  const groups = program.synonyms?.split(" ").map((group) => group.split("="));
  const matches = groups?.filter((group) => group.some((each) => each.startsWith(name)));
  return matches?.length === 1 ? matches[0]?.[0] : undefined;
}

function normalizeOption(option: Option, program: Program): Option[] {
  if (option.value === "false") return [];
  const several = ownEntry(program.expands, option.name);
  if (several) return several.map((name) => ({ name }));
  // In place, because an operand may point at this option.
  option.name =
    usualSpelling(program.synonyms, option.name) ??
    completeLongOption(option.name, program) ??
    option.name;
  return [option];
}

function parseArguments(args: string[], program: Program): Invocation {
  const outer = splitArguments(args, program);
  const resolveAlias = (text: string): string => usualSpelling(program.aliases, text) ?? text;
  const first = outer.operands.find(
    ({ text, after }) => !after || ownEntry(program.subcommands, resolveAlias(text)),
  );
  const known = first && ownEntry(program.subcommands, resolveAlias(first.text));
  const depth = program.depth ?? Number.POSITIVE_INFINITY;
  if (!first || !(known || program.optionsFirst)) {
    const options = outer.options.flatMap((option) => normalizeOption(option, program));
    // A name that follows the subcommand, as in `npm install r`, is no alias.
    const leading = outer.operands.filter(({ after }) => !after)[depth]?.index ?? args.length;
    const operands = outer.operands.map((operand) =>
      operand.index < leading ? { ...operand, text: resolveAlias(operand.text) } : operand,
    );
    return { options, operands, depth, globals: { options: [], operands: [] } };
  }

  const globals = splitArguments(args.slice(0, first.index), program);
  const inherited = program.optionsFirst ? { depth: 0 } : { guess: true, values: program.values };
  const inner = parseArguments(args.slice(first.index + 1), { ...inherited, ...known });
  const shared = program.optionsFirst ? [] : globals.options;
  return {
    options: [...shared, ...inner.options].flatMap((option) => normalizeOption(option, program)),
    operands: [
      { text: resolveAlias(first.text), index: first.index },
      ...inner.operands.map((each) => ({ ...each, index: each.index + first.index + 1 })),
    ],
    depth: inner.depth + 1,
    globals,
  };
}

/** Parses a command's arguments with its program's option table. */
export function parseInvocation(command: ShellCommand): Invocation {
  let invocation = invocations.get(command);
  if (!invocation) {
    invocation = parseArguments(command.args, lookUpProgram(command.program));
    invocation.depth += addImpliedOptions(command, invocation);
    invocations.set(command, invocation);
  }
  return invocation;
}
