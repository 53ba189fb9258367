import { groupByKeys, type Indexer } from "../gate/rule-index.ts";
import { findBranchUpdates } from "./updates.ts";

const isPlainName = (branch: string): boolean => /^[\w./-]+$/.test(branch);

export const indexByBranch: Indexer = (rules) => {
  const withGlobs = rules.filter(({ params }) => !params.branch?.every(isPlainName));
  const byName = groupByKeys(rules, ({ params }) => params.branch ?? []);
  return async (parsed, world) =>
    (await findBranchUpdates(parsed, world)).flatMap(({ branch }) =>
      isPlainName(branch) ? withGlobs.concat(byName.get(branch) ?? []) : rules,
    );
};
