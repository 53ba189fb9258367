import { afterFailure } from "../after-failure.ts";
import {
  assign,
  countWork,
  fork,
  mergeVariables,
  nextDepth,
  setPossibleFolders,
  type WalkState,
} from "../bash/scope.ts";
import { addBuiltin, fileSink, noteWildcards, withSlashes } from "../builtin.ts";
import { STEP_COST } from "../limits.ts";
import { type Redirect, type ShellCommand, type Sink, UNKNOWN } from "../line.ts";
import { isListed } from "../options.ts";
import { environmentValue } from "../windows-environment.ts";
import { builtinEquivalent } from "./commands.ts";
import { type Command, parseCommands, type Simple, type Step } from "./parse.ts";
import { followProgram, splitCommandLine } from "./programs.ts";

function variableValue(name: string, state: WalkState): string {
  if (name !== "CD") return environmentValue(name, state);
  const [folder = UNKNOWN, other] = state.scope.folders;
  return other ? UNKNOWN : folder;
}

/** Expands `%NAME%`, `!NAME!` and the variable of a `for`. A part of a value, as in `%~nf`, is unknown. */
function expand(text: string, state: WalkState): string {
  countWork(state, STEP_COST + text.length);
  const counted = (value: string): string => {
    countWork(state, value.length);
    return value;
  };
  return text
    .replace(/%%?(~[a-z]*?)?([a-z])\b/gi, (whole, part = "", letter) => {
      const item = state.scope.variables.get(`%${letter}`)?.values[0];
      if (item === undefined) return whole;
      return /^(~f?)?$/.test(part) ? counted(item) : UNKNOWN;
    })
    .replace(/([%!])([a-z_]\w*)(:[^%!]*)?\1/gi, (_, __, name, part) =>
      part ? UNKNOWN : counted(variableValue(name.toUpperCase(), state)),
    );
}

function followWordsOfCmd(text: string, redirects: Redirect[], state: WalkState): string {
  const [, own = "", rest = ""] =
    /^([a-z]+)(?:\s|(?=[/\\]|\.\.|$)|(?<=echo)[.:(])(.*)/is.exec(text) ?? [];
  const name = own.toLowerCase();
  const args = splitCommandLine(rest);
  const inner = { ...state, depth: nextDepth(state) };
  if (name === "call") return followWordsOfCmd(rest.trim(), redirects, inner);
  if (name === "start") {
    // Its first quoted word is the window's title.
    const started = rest.replace(/^(\s*\/\w+)*\s*("[^"]*")?(\s*\/\w+)*\s*/, "");
    return followWordsOfCmd(started, redirects, fork(inner));
  }
  const [, variable, value = ""] = /^\s*"?(\w+)=(.*?)"?$/s.exec(name === "set" ? rest : "") ?? [];
  if (variable) assign(state.scope, variable.toUpperCase(), [value], true);
  const words =
    new Map([
      ["echo", ["echo", rest]],
      ["set", variable ? ["export", variable] : ["printenv"]],
    ]).get(name) ?? builtinEquivalent(name, args, state.line.globs);
  const given = words ?? splitCommandLine(text);
  if (name !== "echo") for (const word of given) noteWildcards(word, state);
  if (!words) return followProgram(given, redirects, state);
  const output = name === "echo" ? `${rest}\n` : isListed("type dir set", name) ? UNKNOWN : "";
  addBuiltin(
    { words, output, cmdlet: { name, parameters: new Map(), rest: args } },
    redirects,
    state,
  );
  return output;
}

/** Follows a command with the sink and the files that its redirections give it. */
function followRedirected(command: Command, state: WalkState): string {
  const redirects: Redirect[] = [];
  let { sink } = state;
  for (const { operator, target } of command.redirections) {
    const path = withSlashes(expand(target, state).replaceAll('"', ""));
    const takesOutput = /^1?>/.test(operator);
    const isDropped = /^nul$/i.test(path);
    if (takesOutput) sink = isDropped ? { to: "nowhere" } : fileSink([path], state);
    const access = operator.endsWith("<") ? "read" : operator.endsWith(">>") ? "append" : "write";
    if (!isDropped) redirects.push({ access, path, takesOutput });
  }
  const output = followCommand(command, redirects, { ...state, sink });
  return sink === state.sink ? output : "";
}

function followBranch(steps: Step[], state: WalkState, local?: [string, string]): string {
  const branch = fork(state);
  if (local) assign(branch.scope, local[0], [local[1]]);
  followSteps(steps, branch);
  setPossibleFolders(state.scope, [...state.scope.folders, ...branch.scope.folders]);
  mergeVariables(state.scope, branch.scope);
  return UNKNOWN;
}

function followCommand(command: Command, redirects: Redirect[], state: WalkState): string {
  if (command.type === "simple") return followSimple(command, redirects, state);
  if (redirects.length > 0) addBuiltin({ words: [] }, redirects, state);
  if (command.type === "group") return followSteps(command.body, state);
  if (command.type !== "for") return followBranch(command.body, state);
  const { options, name, items, body } = command;
  const listed = expand(items, state);
  const source = /^\/f/i.test(options) && /^\s*['`](.*)['`]\s*$/s.exec(listed)?.[1];
  if (source) followCmd(source, fork(state));
  const isPlain = /^(\/d)?$/i.test(options);
  for (const item of isPlain ? splitCommandLine(listed.replace(/[,;]/g, " ")) : [UNKNOWN])
    followBranch(body, state, [`%${name}`, item]);
  return UNKNOWN;
}

function followSimple({ text }: Simple, redirects: Redirect[], state: WalkState): string {
  if (text.trim() === "" && redirects.length === 0) return "";
  return followWordsOfCmd(expand(text, state).trim(), redirects, state);
}

function followPipeline(commands: Command[], state: WalkState): string {
  if (commands.length === 1 && commands[0]) return followRedirected(commands[0], state);
  const start = state.line.commands.length;
  let readers: ShellCommand[] = [];
  return commands.reduce((input, command, index) => {
    const at = state.line.commands.length;
    const pipedFrom = index === 0 ? state.pipedFrom : state.line.commands.slice(start);
    countWork(state, pipedFrom.length);
    const next: ShellCommand[] = [];
    const sink: Sink = index < commands.length - 1 ? { to: "pipe", commands: next } : state.sink;
    const output = followRedirected(command, { ...fork(state), input, pipedFrom, sink });
    for (const reader of state.line.commands.slice(at)) readers.push(reader);
    readers = next;
    return output;
  }, state.input);
}

function followSteps(steps: Step[], state: WalkState): string {
  const inside = { ...state, depth: nextDepth(state) };
  let start = 0;
  const outputs = steps.map(({ after, pipeline }) => {
    if (after === "||")
      return afterFailure(start, inside, () => followBranch([{ pipeline }], inside));
    if (after !== "&&") start = state.line.commands.length;
    return followPipeline(pipeline, inside);
  });
  return outputs.join("");
}

/** Follows a line of cmd, and returns what it would print. */
export function followCmd(script: string, state: WalkState): string {
  return followSteps(parseCommands(script), state);
}
