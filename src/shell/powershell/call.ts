import { newExpansions, nextDepth } from "../bash/scope.ts";
import { addBuiltin, noteWildcards } from "../builtin.ts";
import { followProgram } from "../cmd/programs.ts";
import { startsWithCmdlet } from "../cmdlet-pattern.ts";
import { isKnown, type Redirect, type ShellCommand, UNKNOWN } from "../line.ts";
import { isListed } from "../options.ts";
import type { Cmdlet, Meaning } from "./cmdlet.ts";
import { fileCmdlets } from "./file-cmdlets.ts";
import { findBlocks, otherCmdlets } from "./other-cmdlets.ts";
import { bind, type Given } from "./parameters.ts";
import { fromLines, runBranch, runForEach, type State, toLines } from "./state.ts";
import type { Argument, Block, Call } from "./syntax.ts";

/** These aliases are programs on Linux and macOS, and take those programs' options there. */
const ALSO_PROGRAMS = "rm rmdir cp mv ls cat tee sort kill sleep mkdir";

/** Any other cmdlet that only shapes its input. */
const SHAPES_INPUT =
  /^(format|convertto|convertfrom|group|compare|join|out)-\w+$|^(f[tlw]|group|get-unique)$/;

/** In lower case, only its verb tells a cmdlet from a program such as `docker-compose`. */
const USUAL_VERB =
  /^(get|set|new|remove|clear|start|stop|restart|invoke|test|import|export|enable|disable|publish|(un)?install)-\w+$/;

let knownCmdlets: Map<string, [string, Cmdlet]> | undefined;

/** A cmdlet and its full name, by any of its names. The table is built when a line first needs it. */
function lookUpCmdlet(name: string): [string, Cmdlet] | undefined {
  knownCmdlets ??= new Map(
    Object.entries({ ...fileCmdlets(), ...otherCmdlets() }).flatMap(([full, cmdlet]) =>
      [full, ...(cmdlet.aliases?.match(/\S+/g) ?? [])].map((each): [string, [string, Cmdlet]] => [
        each,
        [each.includes("-") ? each : full, cmdlet],
      ]),
    ),
  );
  return knownCmdlets.get(name);
}

function evaluateArgument({ parameter, value }: Argument, state: State): Given[] {
  const values = value && state.evaluate(value, state);
  if (value?.type !== "variable" || !value.isSplat)
    return [
      {
        parameter,
        values,
        isBare: value?.type === "text" && value.isBare,
        hasCommas: value?.type === "list",
      },
    ];
  return (values ?? []).flatMap((each): Given[] => {
    const thing = state.things.get(each);
    if (thing?.type === "table")
      return [...thing.entries].map(([name, entry]) => ({ parameter: name, values: entry }));
    return [/^-[a-z]\w*$/i.test(each) ? { parameter: each.slice(1) } : { values: [each] }];
  });
}

/** The arguments as a program gets them. */
function toWords(args: Given[], state: State): string[] {
  return args.flatMap(({ parameter, values, isBare, hasCommas }) => {
    if (parameter !== undefined) return `-${parameter}${values ? `:${values.join()}` : ""}`;
    if (hasCommas) return values?.join() ?? [];
    if (!isBare) return values ?? [];
    const word = (values?.[0] ?? "").replace(/^~(?=[\\/]|$)/, () => state.place.home);
    noteWildcards(word, state);
    return word;
  });
}

function callBlock(block: Block, args: Given[], input: string[], state: State): string[] {
  if (state.callStack.includes(block.text)) {
    state.line.doubts.add("a function calls itself");
    return [UNKNOWN];
  }
  const names = (isSwitch: boolean): string =>
    block.parameters
      .flatMap((each) => (each.isSwitch === isSwitch ? each.name.toLowerCase() : []))
      .join(" ");
  const { parameters, rest, fits } = bind(args, { positions: names(false), switches: names(true) });
  const locals = block.parameters.map(({ name, isSwitch, fallback }): [string, string[]] => {
    const values =
      parameters.get(name.toLowerCase()) ?? (fallback && state.evaluate(fallback, state));
    return [name, fits && !isSwitch ? (values ?? []) : [UNKNOWN]];
  });
  const others =
    locals.length === 0
      ? toWords(
          args.map((arg) => ({ ...arg, hasCommas: false })),
          state,
        )
      : fits
        ? rest
        : [UNKNOWN];
  locals.push(["args", others], ["input", input]);
  if (input.length > 0) locals.push(["_", [UNKNOWN]]);
  const inside = { ...state, callStack: [...state.callStack, block.text] };
  return runBranch(block.body, inside, { locals, isTaken: true });
}

/** The meaning of a cmdlet that has no entry. It is taken to run each block that it is given. */
function guessMeaning(name: string, args: Given[], input: string[], state: State): Meaning {
  const blocks = findBlocks(
    args.flatMap(({ values }) => values ?? []),
    state,
  );
  return {
    words: SHAPES_INPUT.test(name) ? [] : [name, ...toWords(args, state)],
    runs(inside) {
      for (const { body } of blocks) runForEach("_", input, body, inside);
      return [UNKNOWN];
    },
  };
}

/** What a stage of a pipeline puts out, and the commands that take its arguments and its input. */
export interface Outcome {
  values: string[];
  takers: ShellCommand[];
}

function callCmdlet(
  word: string,
  args: Given[],
  input: string[],
  redirects: Redirect[],
  state: State,
): Outcome | undefined {
  const given = word.toLowerCase().replace(/^microsoft\.powershell\.\w+\\/, "");
  const [name = given, cmdlet] = lookUpCmdlet(given) ?? [];
  const isCmdlet =
    cmdlet || startsWithCmdlet(word) || USUAL_VERB.test(given) || SHAPES_INPUT.test(given);
  if (!isCmdlet) return undefined;
  // Only Windows PowerShell has these two aliases, and only a cmdlet's parameter shows that one is meant.
  const isSpelledOut = args.some(({ parameter = "" }) =>
    /^(ur|outf|inf|meth|body)/i.test(parameter),
  );
  if (isListed("curl wget", given) && !isSpelledOut) return undefined;
  const bound = bind(args, cmdlet ?? {});
  if (isListed(ALSO_PROGRAMS, given) && (!bound.fits || bound.rest.length > 0)) return undefined;

  const { parameters, rest } = bound;
  const has = (parameter: string): boolean => parameters.has(parameter);
  const get = (...names: string[]): string[] => parameters.get(names.find(has) ?? "") ?? [];
  if (has("whatif")) return { values: [], takers: [] };
  const meaning =
    cmdlet?.means({ ...bound, input, state, has, get }) ?? guessMeaning(name, args, input, state);
  const output = meaning.output ?? (meaning.values && toLines(meaning.values));
  const takers = addBuiltin(
    { ...meaning, output, cmdlet: { name, parameters, rest } },
    redirects,
    state,
  );
  const inside = { ...state, input: UNKNOWN, pipedFrom: [], depth: nextDepth(state) };
  return { values: meaning.runs?.(inside) ?? meaning.values ?? [UNKNOWN], takers };
}

function callByName(
  word: string,
  args: Given[],
  input: string[],
  redirects: Redirect[],
  state: State,
): Outcome {
  const defined = (kind: string, name: string): string | undefined =>
    state.scope.variables.get(`$${kind}:${name.toLowerCase()}`)?.values.join();
  const name = defined("alias", word) ?? word;
  const target = defined("function", name) ?? name;
  const [block] = findBlocks([target], state);
  const asCmdlet = !block && isKnown(target) && callCmdlet(target, args, input, redirects, state);
  if (asCmdlet) return asCmdlet;

  const at = state.line.commands.length;
  if (block && redirects.length > 0) addBuiltin({ words: [] }, redirects, state);
  const values = block
    ? callBlock(block, args, input, state)
    : fromLines(
        followProgram(
          [target.replace(/^(np[mx]|pnpm|yarn)\.ps1$/i, "$1"), ...toWords(args, state)],
          redirects,
          state,
        ),
      );
  return { values, takers: state.line.commands.slice(at) };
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
  // PowerShell has functions named `cd..` and `cd\`.
  const outcome = /^cd(\.\.|\\)$/i.test(name)
    ? callByName("cd", [{ values: [name.slice(2)] }], input, redirects, state)
    : callByName(name, args, input, redirects, state);
  for (const command of outcome.takers) expanding.commands.push(command);
  return outcome;
}
