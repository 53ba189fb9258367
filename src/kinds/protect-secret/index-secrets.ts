import { isListed } from "../../shell/options.ts";
import { indexByPath } from "../gate/files/index-by-path.ts";
import type { Indexer } from "../gate/rule-index.ts";

/** A file that a line sources is not among those that it reads, so such a line meets every rule. */
export const indexSecrets: Indexer = (rules) => {
  const byPath = indexByPath("read")(rules);
  return async (parsed, world) =>
    parsed.line.commands.some(({ program }) => isListed("source .", program))
      ? rules
      : byPath(parsed, world);
};
