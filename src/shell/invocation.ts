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

/** Git and GNU tools take any start of a long option that fits only one. */
function completed(name: string, program: Program): string | undefined {
  if (program.guess || !name.startsWith("--")) return undefined;
  const fits = program.same?.split(/[ =]/).filter((each) => each.startsWith(name));
  return fits?.length === 1 ? fits[0] : undefined;
}

function respelled(option: Option, program: Program): Option[] {
  if (option.value === "false") return [];
  const several = ownEntry(program.expands, option.name);
  if (several) return several.map((name) => ({ name }));
  // In place, because an operand may point at this option.
  option.name =
    usualSpelling(program.same, option.name) ?? completed(option.name, program) ?? option.name;
  return [option];
}

function read(args: string[], program: Program): Invocation {
  const outer = splitArguments(args, program);
  const named = (text: string): string => usualSpelling(program.aliases, text) ?? text;
  const first = outer.operands.find(
    ({ text, after }) => !after || ownEntry(program.subcommands, named(text)),
  );
  const known = first && ownEntry(program.subcommands, named(first.text));
  const depth = program.depth ?? Number.POSITIVE_INFINITY;
  if (!first || !(known || program.optionsFirst)) {
    const options = outer.options.flatMap((option) => respelled(option, program));
    // A name that follows the subcommand, as in `npm install r`, is no alias.
    const leading = outer.operands.filter(({ after }) => !after)[depth]?.index ?? args.length;
    const operands = outer.operands.map((operand) =>
      operand.index < leading ? { ...operand, text: named(operand.text) } : operand,
    );
    return { options, operands, depth, globals: { options: [], operands: [] } };
  }

  const globals = splitArguments(args.slice(0, first.index), program);
  const inherited = program.optionsFirst ? { depth: 0 } : { guess: true, values: program.values };
  const inner = read(args.slice(first.index + 1), { ...inherited, ...known });
  const shared = program.optionsFirst ? [] : globals.options;
  return {
    options: [...shared, ...inner.options].flatMap((option) => respelled(option, program)),
    operands: [
      { text: named(first.text), index: first.index },
      ...inner.operands.map((each) => ({ ...each, index: each.index + first.index + 1 })),
    ],
    depth: inner.depth + 1,
    globals,
  };
}

/** Reads a command's arguments by what is known of its program. */
export function parseInvocation(command: ShellCommand): Invocation {
  let invocation = invocations.get(command);
  if (!invocation) {
    invocation = read(command.args, lookUpProgram(command.program));
    invocation.depth += addImpliedOptions(command, invocation);
    invocations.set(command, invocation);
  }
  return invocation;
}
