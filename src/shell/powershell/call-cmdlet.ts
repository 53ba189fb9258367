import { nextDepth } from "../bash/scope.ts";
import { addBuiltin } from "../builtin.ts";
import { startsWithCmdlet } from "../cmdlet-pattern.ts";
import { type Redirect, UNKNOWN } from "../line.ts";
import { isListed } from "../options.ts";
import { toWords } from "./arguments.ts";
import type { Cmdlet, Meaning } from "./cmdlet.ts";
import { fileCmdlets } from "./file-cmdlets.ts";
import { otherCmdlets } from "./other-cmdlets.ts";
import { bind, type Given } from "./parameters.ts";
import { findBlocks, type Outcome, runForEach, type State, toLines } from "./state.ts";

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

/** Follows a call of a cmdlet. Undefined if the word names a program. */
export function callCmdlet(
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
  if (has("whatif"))
    return { values: [], takers: addBuiltin({ words: ["true"] }, redirects, state) };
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
