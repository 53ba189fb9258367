import type { FindExpression } from "../line.ts";
import { isListed } from "../options.ts";

const WITH_VALUE = "-name -iname -path -ipath -wholename -type -maxdepth -mindepth";
const WITHOUT_VALUE = "-print -prune -depth -xdev -mount -true -false";

export const PRINT: FindExpression = { type: "primary", name: "-print", value: "" };

function isSupported(name: string, value: string): boolean {
  if (name === "-type") return isListed("f d", value);
  if (isListed("-path -ipath -wholename", name)) return !/[?[\\]/.test(value);
  return isListed(WITH_VALUE, name) || isListed(WITHOUT_VALUE, name);
}

/** Parses the words after the start folders. Undefined if a test needs more than a name or type. */
export function parseFindExpression(words: string[]): FindExpression | undefined {
  let at = 0;
  let supported = true;
  const accept = (names: string): boolean => isListed(names, words[at] ?? "") && ++at > 0;

  function parseTerm(): FindExpression {
    if (accept("! -not")) return { type: "not", part: parseTerm() };
    if (accept("(")) {
      const inner = parseOr();
      if (!accept(")")) supported = false;
      return inner;
    }
    const name = words[at++] ?? "";
    const value = isListed(WITH_VALUE, name) ? (words[at++] ?? "") : "";
    supported &&= isSupported(name, value);
    return { type: "primary", name, value };
  }

  function parseAnd(): FindExpression {
    const parts: FindExpression[] = [];
    while (at < words.length && !isListed("-o -or )", words[at] ?? "")) {
      if (!accept("-a -and")) parts.push(parseTerm());
    }
    return { type: "and", parts };
  }

  function parseOr(): FindExpression {
    const parts = [parseAnd()];
    while (accept("-o -or")) parts.push(parseAnd());
    return { type: "or", parts };
  }

  const expression = parseOr();
  return supported && at >= words.length ? expression : undefined;
}

/** Globs of which a name must match one for the expression to be true, if there are such. */
function namesNeeded(expression: FindExpression): string[] | undefined {
  if (expression.type === "primary") {
    return isListed("-name -iname", expression.name) ? [expression.value] : undefined;
  }
  if (expression.type === "not") return undefined;
  const each = expression.parts.map(namesNeeded);
  if (expression.type === "and") return each.find(Boolean);
  return each.every(Boolean) ? each.flatMap((names) => names ?? []) : undefined;
}

/** Globs of which every result's name matches one. */
export function resultNames(expression: FindExpression, needed?: string[]): string[] {
  if (expression.type === "primary") return expression.name === "-print" ? (needed ?? ["*"]) : [];
  if (expression.type === "not") return resultNames(expression.part, needed);
  let soFar = needed;
  return expression.parts.flatMap((part) => {
    const names = resultNames(part, soFar);
    if (expression.type === "and") soFar ??= namesNeeded(part);
    return names;
  });
}
