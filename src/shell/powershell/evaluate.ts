import { countWork, newExpansions } from "../bash/scope.ts";
import { addBuiltin } from "../builtin.ts";
import { STEP_COST } from "../limits.ts";
import { isKnown, UNKNOWN } from "../line.ts";
import { evaluateMember } from "./methods.ts";
import { namesOnlySource } from "./names-only.ts";
import { readVariable, type State, setVariable, unshown, valueSink } from "./state.ts";
import type { Expression } from "./syntax.ts";
import { applyOperator, asList } from "./values.ts";

/** These give true or false, and nothing of their operands. */
const ONLY_TESTS = /^(!|-(not|and|or|xor|is|isnot|[ic]?(not)?(contains|in)))$/;

/** Follows an expression that does what `cut -d= -f1` does. */
function evaluateNames(source: Expression, state: State): string[] {
  const expanding = newExpansions([], true);
  evaluate(source, { ...state, expanding });
  const cut = { words: ["cut", "-d=", "-f1"] };
  expanding.commands.push(...addBuiltin(cut, [], { ...state, sink: valueSink(state) }));
  return [UNKNOWN];
}

function evaluateIndex(object: Expression, index: Expression, state: State): string[] {
  const values = evaluate(object, state);
  const key = evaluate(index, state).join();
  const thing = state.things.get(values[0] ?? "");
  if (thing?.type === "table") return thing.entries.get(key.toLowerCase()) ?? [UNKNOWN];
  // One text would give a character, and an unknown value may be many.
  const isList = values.length > 1 && values.every(isKnown) && /^\d+$/.test(key);
  return isList ? values.slice(Number(key), Number(key) + 1) : [UNKNOWN];
}

function evaluateNode(node: Expression, state: State): string[] {
  switch (node.type) {
    case "text":
      return [
        node.parts
          .map((part) => (typeof part === "string" ? part : evaluate(part, state).join(" ")))
          .join(""),
      ];
    case "variable":
      return readVariable(node.name, state);
    case "list":
      return node.items.flatMap((item) => evaluate(item, state));
    case "group": {
      const values = state.run(node.body, {
        ...state,
        sink: valueSink(state),
        expanding: undefined,
      });
      return node.isList ? asList(values) : values;
    }
    case "block":
      state.things.set(node.text, node);
      return [node.text];
    case "table": {
      const entries = node.entries.map(([key, value]): [string, string[]] => [
        evaluate(key, state).join().toLowerCase(),
        evaluate({ type: "group", body: [value] }, state),
      ]);
      const text = `${UNKNOWN}table ${state.things.size}`;
      state.things.set(text, { type: "table", entries: new Map(entries) });
      return [text];
    }
    case "type": {
      const values =
        node.value && evaluate(node.value, node.name === "void" ? unshown(state) : state);
      if (values && /^array$|\[\]$/.test(node.name)) return asList(values);
      return values && /^(string|ordered|pscustomobject)/.test(node.name) ? values : [UNKNOWN];
    }
    case "member":
      return evaluateMember(node, state);
    case "index":
      return evaluateIndex(node.object, node.index, state);
    case "operation": {
      const { operator, left, right } = node;
      const inside = ONLY_TESTS.test(operator) ? unshown(state) : state;
      const [first = [], second = []] = [left, right].map((each) => each && evaluate(each, inside));
      const changed = /^(\+\+|--)$/.test(operator) && (left ?? right);
      if (changed && changed.type === "variable") setVariable(changed.name, [UNKNOWN], state);
      if (operator === "-join") countWork(state, first.length * second.join().length);
      if (operator === "-f") countWork(state, (first.join().length * second.join().length) / 3);
      return applyOperator(operator, first, second);
    }
  }
}

/** The values of an expression, after following the commands in it. */
export function evaluate(node: Expression, state: State): string[] {
  const source = namesOnlySource(node);
  const values = source ? evaluateNames(source, state) : evaluateNode(node, state);
  countWork(
    state,
    values.reduce((work, value) => work + value.length + 10, STEP_COST / 10),
  );
  return values;
}
