import { UNKNOWN } from "../line.ts";
import { findFiles } from "./items.ts";
import type { State } from "./state.ts";
import { type Expression, onlyExpression, plainText, type Statement } from "./syntax.ts";

/** The tests of `find` for a comparison of a file's property, if it has such. */
export function comparisonTests(
  property: string,
  operator: string,
  value: string,
): string[] | undefined {
  const [, negation, kind] = /^-?[ic]?(not|n(?=e$))?(like|eq?|match)$/.exec(operator) ?? [];
  if (!kind || (kind === "match" && /[^\w\\-]|\\\w/.test(value))) return undefined;
  const glob = kind === "match" ? `*${value.replaceAll("\\\\", "/").replaceAll("\\", "")}*` : value;
  const tests = new Map([
    ["name", ["-iname", glob]],
    ["extension", ["-iname", `*${glob}`]],
    ["fullname", ["-ipath", glob.replaceAll("\\", "/")]],
  ]).get(property.toLowerCase());
  return tests && (negation ? ["!", ...tests] : tests);
}

function expressionTests(expression: Expression | undefined): string[] | undefined {
  if (expression?.type === "group") return conditionTests(expression.body);
  if (expression?.type === "member")
    return expression.name === "psiscontainer" ? ["-type", "d"] : undefined;
  if (expression?.type !== "operation") return undefined;
  const { operator, left, right } = expression;
  const value = plainText(right);
  if (left?.type === "member" && left.object.type === "variable" && value !== undefined)
    return comparisonTests(left.name, operator, value);
  const second = expressionTests(right);
  if (second && /^(!|-not)$/.test(operator)) return ["!", "(", ...second, ")"];
  const first = second && /^-(and|or)$/.test(operator) && expressionTests(left);
  return first ? ["(", ...first, operator, ...second, ")"] : undefined;
}

/** The tests of `find` for the block of a `Where-Object`, if it only asks about names and types. */
export function conditionTests(body: Statement[]): string[] | undefined {
  return expressionTests(onlyExpression(body));
}

/** The values that pass a filter. Without `tests`, all that is known of files is their folder. */
export function narrow(values: string[], tests: string[] | undefined, state: State): string[] {
  const kept = values.flatMap((value) => {
    const thing = state.things.get(value);
    if (thing?.type !== "file" || !thing.search) return UNKNOWN;
    // The `*` says that each has a name, so none is the folder itself.
    if (!tests) return `${thing.search[0]}/*${UNKNOWN}`;
    return findFiles([...thing.search, ...tests], state);
  });
  return [...new Set(kept)];
}
