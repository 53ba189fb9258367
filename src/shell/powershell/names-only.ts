import { type Expression, onlyExpression, plainText } from "./syntax.ts";

const operands = (right: Expression | undefined): (string | undefined)[] =>
  right?.type === "list" ? right.items.map(plainText) : [plainText(right)];

function splitsAtEquals(expression: Expression | undefined): boolean {
  if (expression?.type === "group") return splitsAtEquals(onlyExpression(expression.body));
  if (expression?.type === "member")
    return expression.name === "split" && plainText(expression.args?.[0]) === "=";
  return (
    expression?.type === "operation" &&
    expression.operator === "-split" &&
    operands(expression.right)[0] === "="
  );
}

/** The operand of an expression that keeps only the names of `NAME=value` lines, if it is such. */
export function namesOnlySource(node: Expression): Expression | undefined {
  if (node.type === "index")
    return plainText(node.index) === "0" && splitsAtEquals(node.object) ? node.object : undefined;
  if (node.type === "member") return node.name === "keys" ? node.object : undefined;
  if (node.type !== "operation" || node.operator !== "-replace") return undefined;
  const [pattern = "", ...replacement] = operands(node.right);
  // A `$` in the replacement may put the value back.
  const dropsValue =
    /^=\.[*+]\$?$/.test(pattern) && replacement.every((text) => text?.includes("$") === false);
  return dropsValue ? node.left : undefined;
}
