import { memoize } from "../../system/memoize.ts";
import { listRunNames, mayName } from "./pattern-names.ts";
import type { Indexer } from "./rule-index.ts";

/** For rules that speak only of a call that matches their `command` or `tool`. */
export const indexByProgram: Indexer = (rules) => {
  const onTools = rules.filter(({ params }) => params.tool);
  const naming = memoize((name) =>
    rules.filter(({ params }) => params.command?.some((text) => mayName(text, name))),
  );
  return async (parsed) => onTools.concat(...listRunNames(parsed).map(naming));
};
