import { type AndOr, type For, forEachChild, type Pipeline, parse, type SyntaxNode } from "unbash";
import { LimitError, STEP_COST, TOO_DEEP, workBudget } from "../limits.ts";
import {
  type ShellCommand,
  type ShellContext,
  type ShellLine,
  type Sink,
  UNKNOWN,
} from "../line.ts";
import { readRedirects } from "./redirects.ts";
import {
  assign,
  countWork,
  forgetVariables,
  fork,
  mergeVariables,
  newExpansions,
  nextDepth,
  setPossibleFolders,
  substitutionState,
  type WalkState,
} from "./scope.ts";
import { followCommand, followWords } from "./simple-command.ts";
import { expandWord } from "./words.ts";

const MAX_ITERATIONS = 64;

/** Follows nodes that may or may not run. Returns whether a known value became unknown. */
function followBranch(nodes: SyntaxNode[], state: WalkState): boolean {
  const branch = fork(state);
  for (const node of nodes) follow(node, branch);
  setPossibleFolders(state.scope, [...state.scope.folders, ...branch.scope.folders]);
  return mergeVariables(state.scope, branch.scope);
}

/** Follows a loop until another iteration could show nothing new. */
function followLoop(nodes: SyntaxNode[], state: WalkState): string {
  while (followBranch(nodes, state));
  return UNKNOWN;
}

function followFor({ name, wordlist, body }: For, state: WalkState): string {
  const expanding = { ...newExpansions(), assigned: [name.value] };
  const values =
    wordlist?.flatMap((word) => expandWord(word, { ...state, expanding })) ??
    state.scope.variables.get("@")?.values;
  const iterations =
    values && values.length > MAX_ITERATIONS
      ? [...values.slice(0, MAX_ITERATIONS), UNKNOWN]
      : values;
  for (const value of iterations ?? [UNKNOWN]) {
    assign(state.scope, name.value, [value]);
    if (value === UNKNOWN || state.line.globs.has(value)) followLoop([body], state);
    else followBranch([body], state);
  }
  assign(state.scope, name.value, [UNKNOWN]);
  return UNKNOWN;
}

/** Assumes that each `cd` succeeds, so only one after `||` makes the folder uncertain. */
function followAndOr({ commands, operators }: AndOr, state: WalkState): string {
  const [first, ...rest] = commands;
  const start = state.line.commands.length;
  let output = first ? follow(first, state) : "";
  let chain = fork(state);
  for (const [index, command] of rest.entries()) {
    if (operators[index] === "&&") {
      output += follow(command, chain);
    } else {
      mergeVariables(state.scope, chain.scope);
      const { folders } = chain.scope;
      chain = fork(state);
      chain.scope.folders = folders;
      const failed = state.line.commands.slice(start);
      followBranch([command], chain);
      countWork(state, failed.length);
      for (const each of state.line.commands.slice(start + failed.length)) {
        each.afterFailureOf ??= failed;
      }
      output += UNKNOWN;
    }
  }
  mergeVariables(state.scope, chain.scope);
  state.scope.folders = chain.scope.folders;
  state.scope.folderStack = chain.scope.folderStack;
  return output;
}

function followPipeline({ commands }: Pipeline, state: WalkState): string {
  if (commands.length === 1 && commands[0]) return follow(commands[0], state);
  const start = state.line.commands.length;
  let readers: ShellCommand[] = [];
  return commands.reduce((input, command, index) => {
    const at = state.line.commands.length;
    const pipedFrom = index === 0 ? state.pipedFrom : state.line.commands.slice(start);
    countWork(state, pipedFrom.length);
    const next: ShellCommand[] = [];
    const sink: Sink = index < commands.length - 1 ? { to: "pipe", commands: next } : state.sink;
    const output = follow(command, { ...fork(state), input, pipedFrom, sink });
    for (const reader of state.line.commands.slice(at)) readers.push(reader);
    readers = next;
    return output;
  }, state.input);
}

function follow(node: SyntaxNode, state: WalkState): string {
  countWork(state, STEP_COST / 10);
  switch (node.type) {
    case "Script":
    case "CompoundList": {
      for (const { message } of (node.type === "Script" && node.errors) || []) {
        if (/nesting/i.test(message)) throw new LimitError(TOO_DEEP);
        state.line.doubts.add("it is not valid Bash");
      }
      const inside = { ...state, depth: nextDepth(state) };
      return node.commands.map((statement) => follow(statement, inside)).join("");
    }
    case "Statement":
      return follow(node.command, node.background ? fork(state) : state);
    case "Command":
      return followCommand(node, state);
    case "AndOr":
      return followAndOr(node, state);
    case "Pipeline":
      return followPipeline(node, state);
    case "BraceGroup":
      return follow(node.body, state);
    case "Subshell":
    case "Coproc":
      return follow(node.body, fork(state));
    case "ProcessSubstitution": {
      const sink: Sink = node.text.startsWith("<")
        ? { to: "pipe", commands: state.expanding?.commands ?? [] }
        : { to: "caller" };
      const inside = { ...substitutionState(state), input: UNKNOWN, sink };
      return node.script ? follow(node.script, inside) : UNKNOWN;
    }
    case "CommandExpansion":
    case "ArithmeticCommandExpansion":
      return node.script
        ? follow(node.script, { ...substitutionState(state), input: UNKNOWN })
        : UNKNOWN;
    case "Redirected": {
      const readers: ShellCommand[] = [];
      const expanding = newExpansions(readers, true);
      const { input, redirects, isOutputRedirected, sink } = readRedirects(node.redirects, {
        ...state,
        expanding,
      });
      const at = state.line.commands.length;
      followWords([], {}, redirects, { ...state, sink: { to: "pipe", commands: readers } });
      const redirectCommands = state.line.commands.slice(at);
      const output = follow(node.command, { ...state, input, sink });
      for (const reader of state.line.commands.slice(at + redirectCommands.length))
        readers.push(reader);
      for (const command of redirectCommands) command.output = output;
      return isOutputRedirected ? "" : output;
    }
    case "Function":
      state.scope.functions.set(node.name.value, [node.body]);
      return "";
    case "If":
      follow(node.clause, state);
      followBranch([node.then], state);
      for (const elif of node.elif) followBranch([elif.clause, elif.then], state);
      if (node.else) followBranch([node.else], state);
      return UNKNOWN;
    case "Case":
      follow(node.word, state);
      for (const item of node.items) followBranch([...item.pattern, item.body], state);
      return UNKNOWN;
    case "For":
      return followFor(node, state);
    case "While":
      return followLoop([node.clause, node.body], state);
    case "Select":
      assign(state.scope, node.name.value, [UNKNOWN]);
      return followLoop([...(node.wordlist ?? []), node.body], state);
    case "ArithmeticFor":
      forgetVariables(state.scope);
      return followLoop(
        [node.initialize, node.test, node.update, node.body].flatMap((each) => each ?? []),
        state,
      );
    default:
      if (node.type === "ParameterExpansion" && node.operation?.type === "Default") {
        if (node.operation.operator.endsWith("=")) assign(state.scope, node.parameter, [UNKNOWN]);
      }
      if (node.type === "ArithmeticWord" && state.scope.variables.has(node.value)) {
        assign(state.scope, node.value, [UNKNOWN]);
      }
      forEachChild(node, (child) =>
        follow(
          child,
          node.type === "ParameterExpansion" ? { ...state, depth: nextDepth(state) } : state,
        ),
      );
      return UNKNOWN;
  }
}

/** Follows a Bash script, and returns what it would print. */
export const followBash = (script: string, state: WalkState): string =>
  follow(parse(script), state);

/** The state at the start of a line. */
export function startWalk(
  source: string,
  place: ShellContext,
  dialects: WalkState["dialects"],
): WalkState {
  const line: ShellLine = {
    commands: [],
    expansions: [],
    globs: new Map(),
    written: new Map(),
    doubts: new Set(),
  };
  return {
    line,
    place,
    scope: {
      variables: new Map([["HOME", { values: [place.home], exported: true }]]),
      functions: new Map(),
      folders: [place.cwd],
      folderStack: [],
    },
    input: UNKNOWN,
    sink: { to: "caller" },
    via: [],
    pipedFrom: [],
    elsewhere: false,
    depth: 0,
    callStack: [],
    exportedFunctions: new Set(),
    budget: { left: workBudget(source) },
    follow,
    dialects,
  };
}
