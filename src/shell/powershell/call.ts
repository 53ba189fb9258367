import { newExpansions } from "../bash/scope.ts";
import { addBuiltin } from "../builtin.ts";
import { followProgram } from "../cmd/programs.ts";
import { isKnown, type Redirect, UNKNOWN } from "../line.ts";
import { evaluateArgument, toWords } from "./arguments.ts";
import { callCmdlet } from "./call-cmdlet.ts";
import { bind, type Given } from "./parameters.ts";
import { findBlocks, fromLines, type Local, type Outcome, runBranch, type State } from "./state.ts";
import type { Block, Call } from "./syntax.ts";

/** The variables that a block's parameters and `$args` get. */
function bindBlock({ parameters: declared }: Block, args: Given[], state: State): Local[] {
  if (declared.length === 0) {
    const items = args.map((arg) => ({ ...arg, hasCommas: false }));
    return [["args", toWords(items, state)]];
  }
  const names = (isSwitch: boolean): string =>
    declared
      .flatMap((each) => (each.isSwitch === isSwitch ? each.name.toLowerCase() : []))
      .join(" ");
  const { parameters, rest, fits } = bind(args, { positions: names(false), switches: names(true) });
  const named = declared.map(({ name, isSwitch, fallback }): Local => {
    const values =
      parameters.get(name.toLowerCase()) ?? (fallback && state.evaluate(fallback, state));
    return [name, fits && !isSwitch ? (values ?? []) : [UNKNOWN]];
  });
  return [...named, ["args", fits ? rest : [UNKNOWN]]];
}

function callBlock(
  block: Block,
  args: Given[],
  input: string[],
  redirects: Redirect[],
  state: State,
): Outcome {
  if (state.callStack.includes(block.text)) {
    state.line.doubts.add("a function calls itself");
    return { values: [UNKNOWN], takers: [] };
  }
  const at = state.line.commands.length;
  const locals = bindBlock(block, args, state);
  // It gets its input in variables, as `read` does.
  if (input.length > 0) locals.push(["input", input], ["_", [UNKNOWN]]);
  if (input.length + redirects.length > 0)
    addBuiltin({ words: ["read", "_", "input"] }, redirects, state);
  const inside = { ...state, callStack: [...state.callStack, block.text] };
  const values = runBranch(block.body, inside, { locals, isTaken: true });
  return { values, takers: state.line.commands.slice(at) };
}

function callProgram(name: string, args: Given[], redirects: Redirect[], state: State): Outcome {
  const at = state.line.commands.length;
  // A package manager installs a script of its own name for PowerShell.
  const program = name.replace(/^(np[mx]|pnpm|yarn)\.ps1$/i, "$1");
  const output = followProgram([program, ...toWords(args, state)], redirects, state);
  return { values: fromLines(output), takers: state.line.commands.slice(at) };
}

function callByName(
  word: string,
  args: Given[],
  input: string[],
  redirects: Redirect[],
  state: State,
): Outcome {
  // PowerShell has functions named `cd..`, `cd\` and `D:`.
  const folder = /^(?:cd(?=\.\.$|\\$)|(?=[a-z]:$))(.+)/i.exec(word)?.[1];
  if (folder) return callByName("cd", [{ values: [folder] }], input, redirects, state);
  const defined = (kind: string, name: string): string | undefined =>
    state.scope.variables.get(`$${kind}:${name.toLowerCase()}`)?.values.join();
  const name = defined("alias", word) ?? word;
  const target = defined("function", name) ?? name;
  const [block] = findBlocks([target], state);
  if (block) return callBlock(block, args, input, redirects, state);
  const asCmdlet = isKnown(target) && callCmdlet(target, args, input, redirects, state);
  return asCmdlet || callProgram(target, args, redirects, state);
}

/** Follows a call of a function, a script block, a cmdlet or a program. */
export function followCall(
  call: Call,
  input: string[],
  redirects: Redirect[],
  state: State,
): Outcome {
  const expanding = newExpansions();
  const inWords = { ...state, expanding, input: UNKNOWN, pipedFrom: [] };
  const name = state.evaluate(call.name, inWords).join(" ");
  const args = call.args.flatMap((arg) => evaluateArgument(arg, inWords));
  const outcome = callByName(name, args, input, redirects, state);
  for (const command of outcome.takers) expanding.commands.push(command);
  return outcome;
}
