import type { FindExpression, FindSearch } from "../../../shell/line.ts";
import { matchesWildcard } from "../../../shell/wildcards.ts";
import { memoize } from "../../../system/memoize.ts";
import { isWithin } from "../../../system/paths.ts";
import { globMatcher } from "./path-set.ts";

/** One path as `find` sees it, and what its expression has done with it. */
interface Visit {
  /** As `find` prints it. */
  shown: string;
  name: string;
  isFolder: boolean;
  isResult?: true;
  isPruned?: true;
}

const nameMatcher = memoize((glob) => (glob === "*" ? () => true : globMatcher(glob)));

function evaluatePrimary(name: string, value: string, visit: Visit): boolean {
  switch (name) {
    case "-name":
      return nameMatcher(value)(visit.name);
    case "-iname":
      return nameMatcher(value.toLowerCase())(visit.name.toLowerCase());
    case "-path":
    case "-wholename":
      return matchesWildcard(value, visit.shown);
    case "-ipath":
      return matchesWildcard(value.toLowerCase(), visit.shown.toLowerCase());
    case "-type":
      return visit.isFolder === (value === "d");
    default:
      if (name === "-print") visit.isResult = true;
      if (name === "-prune") visit.isPruned = true;
      return name !== "-false";
  }
}

function evaluate(expression: FindExpression, visit: Visit): boolean {
  switch (expression.type) {
    case "primary":
      return evaluatePrimary(expression.name, expression.value, visit);
    case "not":
      return !evaluate(expression.part, visit);
    case "and":
      return expression.parts.every((part) => evaluate(part, visit));
    case "or":
      return expression.parts.some((part) => evaluate(part, visit));
  }
}

/** The start folder as `find` prints it, after the shell has expanded a glob in it. */
function shownStart({ start }: FindSearch, folder: string, cwd: string): string {
  if (!/[*?[]/.test(start)) return start.replace(/\/$/, "");
  if (start.startsWith("/") || !isWithin(cwd, folder)) return folder;
  return (start.startsWith("./") ? "./" : "") + folder.slice(cwd.length + 1);
}

/**
 * Tests whether `find` acts on `folder` or on a path below it. A folder must be tested before the
 * paths in it, since it may be pruned.
 */
export function findResults(
  search: FindSearch,
  folder: string,
  cwd: string,
): (path: string, isFolder: boolean) => boolean {
  const start = shownStart(search, folder, cwd);
  const hasName = nameMatcher(search.name.toLowerCase());
  /** The depth of each folder that `find` enters. */
  const entered = new Map<string, number>();
  return (path, isFolder) => {
    const slash = path.lastIndexOf("/");
    const isStart = path === folder;
    const name = isStart ? start.slice(start.lastIndexOf("/") + 1) : path.slice(slash + 1);
    const isNamed = hasName(name.toLowerCase()) || nameMatcher(search.name)(name);
    if (!isFolder && !isNamed) return false;
    const above = isStart ? -1 : entered.get(path.slice(0, slash) || "/");
    if (above === undefined || above >= search.maxDepth) return false;

    const visit: Visit = { shown: start + path.slice(folder.length), name, isFolder };
    if (above + 1 >= search.minDepth) evaluate(search.expression, visit);
    if (isFolder && !visit.isPruned) entered.set(path, above + 1);
    return isNamed && visit.isResult === true;
  };
}
