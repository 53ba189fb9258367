import { UNKNOWN } from "../line.ts";
import { findFiles } from "./items.ts";
import type { State } from "./state.ts";
import type { Expression, Statement } from "./syntax.ts";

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

function onlyExpression([statement, ...others]: Statement[]): Expression | undefined {
  const [stage, ...rest] = statement?.type === "pipeline" ? statement.stages : [];
  return stage?.type === "value" && others.length + rest.length === 0 ? stage.value : undefined;
}

function expressionTests(expression: Expression | undefined): string[] | undefined {
  if (expression?.type === "group") return conditionTests(expression.body);
  if (expression?.type === "member")
    return expression.name === "psiscontainer" ? ["-type", "d"] : undefined;
  if (expression?.type !== "operation") return undefined;
  const { operator, left, right } = expression;
  if (left?.type === "member" && left.object.type === "variable" && right?.type === "text") {
    const isPlain = right.parts.every((part) => typeof part === "string");
    return isPlain ? comparisonTests(left.name, operator, right.parts.join("")) : undefined;
  }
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
    return findFiles([...thing.search, ...(tests ?? [UNKNOWN])], state);
  });
  return [...new Set(kept)];
}
