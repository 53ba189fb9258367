/** An argument with its value worked out: `-Name`, `-Name:value` or a value. */
export interface Given {
  parameter?: string;
  values?: string[];
  /** It has no quotes, so a program may get it with its wildcards expanded. */
  isBare?: boolean;
  /** It is written as `a,b`, which a program gets as one word. */
  hasCommas?: boolean;
}

/** A command's parameters in lower case, separated by spaces. Aliases follow a name after `=`. */
export interface Signature {
  /** Those that take a value by position, in order. With a final `*`, one takes all the rest. */
  positions?: string;
  /** The others that take a value. */
  values?: string;
  switches?: string;
}

export interface Bound {
  /** By the parameter's full name. A switch that is on has no values. */
  parameters: Map<string, string[]>;
  /** The values that no parameter takes. */
  rest: string[];
  /** Whether each parameter that is given is one of the signature's, and only one. */
  fits: boolean;
}

const COMMON_VALUES =
  "erroraction=ea warningaction=wa informationaction=infa progressaction errorvariable=ev warningvariable=wv outvariable=ov outbuffer=ob pipelinevariable=pv";
const COMMON_SWITCHES = "whatif=wi confirm=cf verbose=vb debug=db";

const spellings = (list = ""): string[][] =>
  list.split(" ").flatMap((each) => (each ? [each.replace("*", "").split("=")] : []));

/** The parameters that a name may mean. A command's own come before the common ones. */
function findParameters(name: string, own: string[][]): string[] {
  const common = spellings(`${COMMON_VALUES} ${COMMON_SWITCHES}`);
  const starting = (all: string[][]): string[][] =>
    all.filter((names) => names.some((each) => each.startsWith(name)));
  const exact = [...own, ...common].filter((names) => names.includes(name));
  const found = [exact, starting(own), starting(common)].find((each) => each.length > 0);
  return found?.map(([full = ""]) => full) ?? [];
}

/** Gives each argument to its parameter, which may be shortened and in any letter case. */
export function bind(args: Given[], { positions, values, switches }: Signature): Bound {
  const own = [...spellings(switches), ...spellings(positions), ...spellings(values)];
  const valued = spellings(`${positions ?? ""} ${values ?? ""} ${COMMON_VALUES}`).flat();
  const bound: Bound = { parameters: new Map(), rest: [], fits: true };
  const loose: string[][] = [];
  for (let at = 0; at < args.length; at += 1) {
    const { parameter, values: given } = args[at] ?? {};
    if (parameter === undefined) {
      if (given?.[0]?.startsWith("--")) bound.fits = false;
      if (given?.join() !== "--") loose.push(given ?? []);
      continue;
    }
    const found = findParameters(parameter.toLowerCase(), own);
    const [name = parameter.toLowerCase()] = found;
    // One letter that would take a value is more likely a program's option, as in `rm -i`.
    const isDoubtful = parameter.length === 1 && name.length > 1 && valued.includes(name);
    if (found.length !== 1 || isDoubtful) bound.fits = false;
    if (!valued.includes(name)) {
      const isOff = given?.join() === "False";
      if (!isOff) bound.parameters.set(name, found.length > 0 ? [] : (given ?? []));
    } else if (given || args[at + 1]?.parameter !== undefined) {
      bound.parameters.set(name, given ?? []);
    } else bound.parameters.set(name, args[++at]?.values ?? []);
  }
  const open = spellings(positions)
    .map(([name = ""]) => name)
    .filter((name) => !bound.parameters.has(name))
    .filter((name) => name !== "path" || !bound.parameters.has("literalpath"));
  for (const [index, name] of open.entries()) {
    const takesRest = index === open.length - 1 && positions?.endsWith("*");
    const taken = loose.splice(0, takesRest ? loose.length : 1);
    if (taken.length > 0) bound.parameters.set(name, taken.flat());
  }
  bound.rest = loose.flat();
  return bound;
}
