import { afterFailure } from "../after-failure.ts";
import { countWork, newExpansions, nextDepth, type WalkState } from "../bash/scope.ts";
import { addBuiltin, fileSink } from "../builtin.ts";
import { STEP_COST } from "../limits.ts";
import { type Redirect, type ShellCommand, type Sink, UNKNOWN } from "../line.ts";
import { isListed } from "../options.ts";
import { followCall } from "./call.ts";
import { evaluate } from "./evaluate.ts";
import { toFilePath } from "./items.ts";
import {
  expansionName,
  type Outcome,
  readVariable,
  runBranch,
  runForEach,
  type State,
  setVariable,
  toLines,
  unshown,
} from "./state.ts";
import type { Chain, Clause, Expression, Stage, Statement } from "./syntax.ts";
import { applyOperator, runText } from "./values.ts";

/** A value that stands as a statement is printed, as `echo` prints its arguments. */
function followValue(value: Expression, redirects: Redirect[], state: State): Outcome {
  const { sink } = state;
  const isUsed = sink.to === "substitution" && redirects.length === 0;
  const expanding = isUsed ? sink.into : newExpansions();
  const values = evaluate(value, { ...state, expanding });
  if (isUsed || (sink.to === "nowhere" && redirects.length === 0)) return { values, takers: [] };
  const echo = { words: ["echo", values.join(" ")], output: toLines(values) };
  expanding.commands.push(...addBuiltin(echo, redirects, state));
  return { values, takers: [] };
}

function followStage(stage: Stage, input: string[], state: State): Outcome {
  const redirects: Redirect[] = [];
  let { sink } = state;
  for (const { operator, target } of stage.redirections) {
    const path = toFilePath(evaluate(target, unshown(state)).join(" "), state);
    const takesOutput = /^[1*]?>/.test(operator);
    const isDropped = /^(nul|\/dev\/null|)$/i.test(path);
    if (takesOutput) sink = isDropped ? { to: "nowhere" } : fileSink([path], state);
    if (!isDropped)
      redirects.push({ access: operator.endsWith(">>") ? "append" : "write", path, takesOutput });
  }
  const outcome =
    stage.type === "call"
      ? followCall(stage, input, redirects, { ...state, sink })
      : followValue(stage.value, redirects, { ...state, sink });
  return sink === state.sink ? outcome : { ...outcome, values: [] };
}

function followPipeline(stages: Stage[], state: State): string[] {
  const start = state.line.commands.length;
  let values: string[] = [];
  let readers: ShellCommand[] = [];
  for (const [index, stage] of stages.entries()) {
    const next: ShellCommand[] = [];
    const sink: Sink = index < stages.length - 1 ? { to: "pipe", commands: next } : state.sink;
    const piped = index > 0 && {
      input: toLines(values),
      pipedFrom: state.line.commands.slice(start),
    };
    if (piped) countWork(state, piped.input.length + piped.pipedFrom.length);
    const outcome = followStage(stage, values, { ...state, ...piped, sink });
    for (const reader of outcome.takers) readers.push(reader);
    values = outcome.values;
    readers = next;
  }
  return values;
}

/** The variables that an assignment to this target changes. */
function assignedNames(target: Expression | undefined): string[] {
  if (target?.type === "variable") return [target.name];
  if (target?.type === "list") return target.items.flatMap(assignedNames);
  if (target?.type === "type") return assignedNames(target.value);
  return target && "object" in target ? assignedNames(target.object) : [];
}

function followAssignment(
  target: Expression,
  operator: string,
  value: Statement,
  state: State,
): void {
  const names = assignedNames(target).filter((name) => name.toLowerCase() !== "null");
  const into = { ...newExpansions(), assigned: names.map(expansionName) };
  const values = follow(value, { ...state, sink: { to: "substitution", into } });
  const isWhole = target.type === "variable" || target.type === "type";
  if (!isWhole) evaluate(target, unshown(state));
  for (const name of names) {
    const before = operator === "=" ? [] : readVariable(name, state);
    const after = operator === "=" ? values : applyOperator(operator.slice(0, -1), before, values);
    setVariable(name, isWhole ? after : [UNKNOWN], state);
  }
}

function followClause({ keyword, condition, body }: Clause, state: State): void {
  run(condition, unshown(state));
  const repeats = isListed("while do for switch process", keyword);
  runBranch(body, state, {
    repeats,
    isTaken: isListed("try finally do begin end", keyword),
    locals: isListed("switch catch trap process", keyword) ? [["_", [UNKNOWN]]] : [],
  });
  if (repeats) run(condition, unshown(state));
}

/** Each `cd` is taken to succeed, so only one after `||` makes the folder uncertain. */
function followChain({ first, rest }: Chain, state: State): string[] {
  const start = state.line.commands.length;
  const output = follow(first, state);
  const later = rest.flatMap(({ operator, statement }) => {
    if (operator === "&&") return runBranch([statement], state, { isTaken: true });
    return afterFailure(start, state, () => runBranch([statement], state));
  });
  return [...output, ...later];
}

function follow(statement: Statement, state: State): string[] {
  countWork(state, STEP_COST / 10);
  switch (statement.type) {
    case "pipeline":
      return followPipeline(statement.stages, state);
    case "chain":
      return followChain(statement, state);
    case "assignment":
      followAssignment(statement.target, statement.operator, statement.value, state);
      return [];
    case "clauses":
      for (const clause of statement.clauses) followClause(clause, state);
      return [UNKNOWN];
    case "foreach": {
      const into = { ...newExpansions(), assigned: [expansionName(statement.name)] };
      const items = follow(statement.items, { ...state, sink: { to: "substitution", into } });
      const output = runForEach(statement.name, items, statement.body, state);
      setVariable(statement.name, [UNKNOWN], state);
      return output;
    }
    case "function":
      setVariable(
        `function:${statement.name.replace(/^\w+:/, "")}`,
        evaluate(statement.block, state),
        state,
      );
      return [];
  }
}

function run(statements: Statement[], state: State): string[] {
  const inside = { ...state, depth: nextDepth(state) };
  return statements.flatMap((statement) => follow(statement, inside));
}

/** Follows a PowerShell script, and returns what it would print. */
export function followPowerShell(script: string, state: WalkState): string {
  return toLines(runText(script, { ...state, things: new Map(), run, evaluate }));
}
