import { noteWildcards } from "../builtin.ts";
import type { Given } from "./parameters.ts";
import type { State } from "./state.ts";
import type { Argument } from "./syntax.ts";

/** Works out an argument. A splatted variable becomes several. */
export function evaluateArgument({ parameter, value }: Argument, state: State): Given[] {
  const values = value && state.evaluate(value, state);
  if (value?.type !== "variable" || !value.isSplat) {
    const isBare = value?.type === "text" && value.isBare;
    return [{ parameter, values, isBare, hasCommas: value?.type === "list" }];
  }
  return (values ?? []).flatMap((each): Given[] => {
    const thing = state.things.get(each);
    if (thing?.type === "table")
      return [...thing.entries].map(([name, entry]) => ({ parameter: name, values: entry }));
    return [/^-[a-z]\w*$/i.test(each) ? { parameter: each.slice(1) } : { values: [each] }];
  });
}

/** The arguments as a program gets them. */
export function toWords(args: Given[], state: State): string[] {
  return args.flatMap(({ parameter, values, isBare, hasCommas }) => {
    if (parameter !== undefined) return `-${parameter}${values ? `:${values.join()}` : ""}`;
    if (hasCommas) return values?.join() ?? [];
    if (!isBare) return values ?? [];
    const word = (values?.[0] ?? "").replace(/^~(?=[\\/]|$)/, () => state.place.home);
    noteWildcards(word, state);
    return word;
  });
}
