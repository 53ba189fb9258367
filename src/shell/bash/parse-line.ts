import { type AndOr, type For, forEachChild, type Pipeline, parse, type SyntaxNode } from "unbash";
import { LimitError, MAX_BYTES, STEP, TOO_DEEP, workAllowedFor } from "../limits.ts";
import { type Place, type ShellLine, UNKNOWN } from "../line.ts";
import { readRedirects } from "./redirects.ts";
import {
  assign,
  countWork,
  forgetVariables,
  fork,
  mayBeIn,
  mergeVariables,
  nextDepth,
  type Walk,
} from "./scope.ts";
import { followCommand, followWords } from "./simple-command.ts";
import { expandWord } from "./words.ts";

const MAX_ROUNDS = 64;

/** Follows nodes that may or may not run. Returns whether that cost a known value. */
function perhaps(nodes: SyntaxNode[], walk: Walk): boolean {
  const branch = fork(walk);
  for (const node of nodes) follow(node, branch);
  mayBeIn(walk.scope, [...walk.scope.folders, ...branch.scope.folders]);
  return mergeVariables(walk.scope, branch.scope);
}

/** Follows a loop until a further round could show nothing new. */
function repeatedly(nodes: SyntaxNode[], walk: Walk): string {
  while (perhaps(nodes, walk));
  return UNKNOWN;
}

function followFor({ name, wordlist, body }: For, walk: Walk): string {
  const values =
    wordlist?.flatMap((word) => expandWord(word, walk)) ?? walk.scope.variables.get("@")?.values;
  const rounds =
    values && values.length > MAX_ROUNDS ? [...values.slice(0, MAX_ROUNDS), UNKNOWN] : values;
  for (const value of rounds ?? [UNKNOWN]) {
    assign(walk.scope, name.value, [value]);
    if (value === UNKNOWN || walk.line.globs.has(value)) repeatedly([body], walk);
    else perhaps([body], walk);
  }
  assign(walk.scope, name.value, [UNKNOWN]);
  return UNKNOWN;
}

/** Takes each `cd` to succeed, so that only one after `||` leaves the folder in doubt. */
function followAndOr({ commands, operators }: AndOr, walk: Walk): string {
  const [first, ...rest] = commands;
  let output = first ? follow(first, walk) : "";
  let chain = fork(walk);
  for (const [index, command] of rest.entries()) {
    if (operators[index] === "&&") {
      output += follow(command, chain);
    } else {
      mergeVariables(walk.scope, chain.scope);
      const { folders } = chain.scope;
      chain = fork(walk);
      chain.scope.folders = folders;
      perhaps([command], chain);
      output += UNKNOWN;
    }
  }
  mergeVariables(walk.scope, chain.scope);
  walk.scope.folders = chain.scope.folders;
  walk.scope.earlierFolders = chain.scope.earlierFolders;
  return output;
}

function followPipeline({ commands }: Pipeline, walk: Walk): string {
  if (commands.length === 1 && commands[0]) return follow(commands[0], walk);
  const start = walk.line.commands.length;
  return commands.reduce((input, command, index) => {
    const fedBy = index === 0 ? walk.fedBy : walk.line.commands.slice(start);
    countWork(walk, fedBy.length);
    return follow(command, { ...fork(walk), input, fedBy });
  }, walk.input);
}

function follow(node: SyntaxNode, walk: Walk): string {
  countWork(walk, STEP / 10);
  switch (node.type) {
    case "Script":
    case "CompoundList": {
      for (const { message } of (node.type === "Script" && node.errors) || []) {
        if (/nesting/i.test(message)) throw new LimitError(TOO_DEEP);
        walk.line.doubts.add("it is not valid Bash");
      }
      const inside = { ...walk, depth: nextDepth(walk) };
      return node.commands.map((statement) => follow(statement, inside)).join("");
    }
    case "Statement":
      return follow(node.command, node.background ? fork(walk) : walk);
    case "Command":
      return followCommand(node, walk);
    case "AndOr":
      return followAndOr(node, walk);
    case "Pipeline":
      return followPipeline(node, walk);
    case "BraceGroup":
      return follow(node.body, walk);
    case "Subshell":
    case "Coproc":
      return follow(node.body, fork(walk));
    case "ProcessSubstitution":
    case "CommandExpansion":
    case "ArithmeticCommandExpansion":
      return node.script ? follow(node.script, { ...fork(walk), input: UNKNOWN }) : UNKNOWN;
    case "Redirected": {
      const { input, redirects, diverted } = readRedirects(node.redirects, walk);
      const at = walk.line.commands.length;
      followWords([], {}, redirects, walk);
      const openers = walk.line.commands.slice(at);
      const output = follow(node.command, { ...walk, input });
      for (const opener of openers) opener.output = output;
      return diverted ? "" : output;
    }
    case "Function": {
      const bodies = walk.scope.functions.get(node.name.value) ?? [];
      countWork(walk, bodies.length);
      walk.scope.functions.set(node.name.value, [...new Set([...bodies, node.body])]);
      return "";
    }
    case "If":
      follow(node.clause, walk);
      perhaps([node.then], walk);
      for (const elif of node.elif) perhaps([elif.clause, elif.then], walk);
      if (node.else) perhaps([node.else], walk);
      return UNKNOWN;
    case "Case":
      follow(node.word, walk);
      for (const item of node.items) perhaps([...item.pattern, item.body], walk);
      return UNKNOWN;
    case "For":
      return followFor(node, walk);
    case "While":
      return repeatedly([node.clause, node.body], walk);
    case "Select":
      assign(walk.scope, node.name.value, [UNKNOWN]);
      return repeatedly([...(node.wordlist ?? []), node.body], walk);
    case "ArithmeticFor":
      forgetVariables(walk.scope);
      return repeatedly(
        [node.initialize, node.test, node.update, node.body].flatMap((each) => each ?? []),
        walk,
      );
    default:
      if (node.type === "ParameterExpansion" && node.operation?.type === "Default") {
        if (node.operation.operator.endsWith("=")) assign(walk.scope, node.parameter, [UNKNOWN]);
      }
      if (node.type === "ArithmeticWord" && walk.scope.variables.has(node.value)) {
        assign(walk.scope, node.value, [UNKNOWN]);
      }
      forEachChild(node, (child) =>
        follow(
          child,
          node.type === "ParameterExpansion" ? { ...walk, depth: nextDepth(walk) } : walk,
        ),
      );
      return UNKNOWN;
  }
}

/** The commands that a Bash line would run. Throws a `LimitError` for one too large to judge. */
export function parseLine(source: string, place: Place): ShellLine {
  if (source.length > MAX_BYTES / 3 && new TextEncoder().encode(source).length > MAX_BYTES) {
    throw new LimitError("the command is over 1 MB");
  }
  const line: ShellLine = { commands: [], globs: new Map(), written: new Map(), doubts: new Set() };
  follow(parse(source), {
    line,
    place,
    scope: {
      variables: new Map([["HOME", { values: [place.home], exported: true }]]),
      functions: new Map(),
      folders: [place.cwd],
      earlierFolders: [],
    },
    input: UNKNOWN,
    via: [],
    fedBy: [],
    elsewhere: false,
    depth: 0,
    calling: [],
    budget: { left: workAllowedFor(source) },
    follow,
  });
  return line;
}
