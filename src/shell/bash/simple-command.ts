import type { Assignment, Command } from "unbash";
import { LimitError, MAX_WORDS, STEP_COST } from "../limits.ts";
import { isKnown, type Redirect, type ShellCommand, UNKNOWN } from "../line.ts";
import { pathFrom } from "../paths.ts";
import { type InnerCommand, innerCommands } from "../programs/wrappers.ts";
import { applyBuiltin } from "./builtins.ts";
import { predictOutput } from "./output.ts";
import { readRedirects } from "./redirects.ts";
import {
  assign,
  countWork,
  forgetVariables,
  fork,
  mergeVariables,
  newExpansions,
  nextDepth,
  type WalkState,
} from "./scope.ts";
import { expandUnsplit, expandWord } from "./words.ts";

/** A program's name without its folder, version or extension. macOS and Windows run `RM` as `rm`. */
function programName(word: string): string {
  return word
    .slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1)
    .replace(/^[A-Z]{2,}$/, (name) => name.toLowerCase())
    .replace(/^(.+)\.(exe|cmd|bat)$/i, (_, name) => name.toLowerCase())
    .replace(/(?<=.)@[^@]*$/, "")
    .replace(/^(python|pip)[\d.]+$/, "$1")
    .replace(/^py$/, "python");
}

function assignedValues({ name, value, append, index }: Assignment, state: WalkState): string[] {
  if (index) state.follow(index, state);
  const before = append ? (state.scope.variables.get(name)?.values ?? [UNKNOWN]) : [];
  const values =
    value.type === "Word"
      ? [(before[0] ?? "") + expandUnsplit(value, state), ...before.slice(1)]
      : [...before, ...value.elements.flatMap((element) => expandWord(element, state))];
  countWork(state, values.length);
  return index ? [UNKNOWN] : values;
}

/** A new process: it keeps the exported variables and functions. */
function childProcessState(
  state: WalkState,
  command: ShellCommand,
  inner: InnerCommand,
): WalkState {
  const child = fork(state);
  const { scope } = child;
  scope.variables.clear();
  const { exportedFunctions } = state;
  for (const name of scope.functions.keys()) {
    if (!exportedFunctions.has(name) && !exportedFunctions.has("*")) scope.functions.delete(name);
  }
  for (const [name, value] of Object.entries(command.env)) assign(scope, name, [value], true);
  for (const pair of inner.env ?? []) {
    const equals = pair.indexOf("=");
    assign(scope, pair.slice(0, equals), [pair.slice(equals + 1)], true);
  }
  scope.variables.delete("IFS");
  if ("script" in inner) assign(scope, "@", inner.positional ?? [UNKNOWN]);
  const folder = inner.elsewhere ? UNKNOWN : (inner.folder ?? ".");
  scope.folders = scope.folders.map((each) => pathFrom(each, folder));
  return { ...child, elsewhere: state.elsewhere || inner.elsewhere === true };
}

function followInner(inner: InnerCommand, command: ShellCommand, state: WalkState): string {
  let child = state;
  if (!inner.sameShell)
    child = inner.deferred ? fork(state) : childProcessState(state, command, inner);
  const within = { ...child, via: [...state.via, command.program], depth: nextDepth(state) };
  if ("words" in inner) return followWords(inner.words, {}, [], within);

  countWork(state, 5 * inner.script.length);
  // A script that came from standard input has used it up.
  const input = inner.script === state.input ? UNKNOWN : state.input;
  const output = state.dialects[inner.dialect ?? "bash"](inner.script, { ...within, input });
  if (!isKnown(inner.script)) {
    state.line.doubts.add("it hands a shell text that is not on the line");
    forgetVariables(child.scope);
  }
  return output;
}

function callFunction(name: string, command: ShellCommand, state: WalkState): string {
  if (state.callStack.includes(name)) {
    state.line.doubts.add("a function calls itself");
    return UNKNOWN;
  }
  const outputs = (state.scope.functions.get(name) ?? []).map((body) => {
    const inside = { ...fork(state), callStack: [...state.callStack, name] };
    for (const [key, value] of Object.entries(command.env)) {
      if (inside.scope.variables.get(key)?.values[0] !== value) assign(inside.scope, key, [value]);
    }
    assign(inside.scope, "@", command.args);
    const output = state.follow(body, inside);
    inside.scope.variables.delete("@");
    mergeVariables(state.scope, inside.scope);
    state.scope.folders = inside.scope.folders;
    return output;
  });
  return outputs.length === 1 ? (outputs[0] ?? "") : UNKNOWN;
}

/** Adds a command to the line, follows what it runs, and returns what it would print. */
export function followWords(
  words: string[],
  prefix: Record<string, string>,
  redirects: Redirect[],
  state: WalkState,
): string {
  const { line, scope, input, sink, via, pipedFrom, elsewhere } = state;

  if (words.length > MAX_WORDS) throw new LimitError(`a command has over ${MAX_WORDS} words`);
  const [name = "", ...rest] = words;
  const isCompose = programName(name) === "docker-compose";
  const program = isCompose ? "docker" : programName(name);
  const args = isCompose ? ["compose", ...rest] : rest;
  const env: Record<string, string> = {};
  for (const [key, { values, exported }] of scope.variables)
    if (exported) env[key] = values[0] ?? "";
  Object.assign(env, prefix);
  countWork(state, 10 * (words.length + scope.variables.size) + STEP_COST * scope.folders.length);

  const shared = {
    program,
    word: name,
    args,
    env,
    input,
    output: "",
    sink,
    redirects,
    via,
    pipedFrom,
    elsewhere,
  };
  const added = scope.folders.map((cwd): ShellCommand => ({ ...shared, cwd }));
  line.commands.push(...added);
  const command = added.length === 1 && added[0] ? added[0] : { ...shared, cwd: UNKNOWN };
  if (!isKnown(program) || line.globs.has(name)) {
    line.doubts.add("the program's name is not on the line");
  } else if ((name.includes("/") && !/^\/|\.bin\//.test(name)) || /\.\w*sh$/.test(name)) {
    line.doubts.add("it runs a script");
  }

  const isFunction = scope.functions.has(name);
  const outputs = innerCommands(command, line)
    .filter(({ guessed }) => !(guessed && isFunction))
    .map((inner) => followInner(inner, command, state));
  if (isFunction) outputs.push(callFunction(name, command, state));
  const output = outputs.length > 0 ? outputs.join("") : predictOutput(command, state);
  countWork(state, output.length);
  for (const each of added) each.output = output;
  for (const { access, path, takesOutput } of redirects) {
    const file = pathFrom(command.cwd, path);
    const kept = access === "append" ? (line.written.get(file) ?? "") : "";
    if (takesOutput) line.written.set(file, kept + output);
  }
  applyBuiltin(command, state);
  return output;
}

/** Follows each `>(…)` that gets the command's output, now that this text is known. */
function followOutputReaders(node: Command, output: string, state: WalkState): void {
  const targets = node.redirects.flatMap((each) =>
    each.type === "HereDoc" || each.descriptor ? [] : (each.target ?? []),
  );
  const copies = node.name?.value === "tee" ? node.args : [];
  for (const word of [...targets, ...copies]) {
    const [part] = (word.type === "Word" && word.parts) || [];
    if (part?.type === "ProcessSubstitution" && part.text.startsWith(">") && part.script) {
      state.follow(part.script, { ...fork(state), input: output, sink: { to: "caller" } });
    }
  }
}

/** Expands a simple command as the shell would, and follows it. */
export function followCommand(node: Command, state: WalkState): string {
  const arrays = new Map<string, string[]>();
  const commands: ShellCommand[] = [];
  const inWords = { ...state, expanding: newExpansions(commands) };
  const assigning = ({ name }: Assignment): WalkState => ({
    ...state,
    expanding: { ...newExpansions(), assigned: [name] },
  });
  const words = [...(node.name ? [node.name] : []), ...node.args].flatMap((arg) => {
    if (arg.type === "Word") return expandWord(arg, inWords);
    const values = assignedValues(arg, assigning(arg));
    if (arg.value.type === "ArrayValue") arrays.set(arg.name, values);
    return `${arg.name}=${values.join(" ")}`;
  });
  const inInput =
    node.redirects.length > 0 ? { ...state, expanding: newExpansions(commands, true) } : state;
  const { input, redirects, isOutputRedirected, sink } = readRedirects(node.redirects, inInput);
  const prefix: Record<string, string> = {};
  for (const item of node.prefix) {
    if (item.type !== "Assignment") continue;
    const values = assignedValues(item, assigning(item));
    if (words.length === 0) assign(state.scope, item.name, values);
    else prefix[item.name] = values.join(" ");
  }
  if (words.length === 0 && redirects.length === 0) return "";

  // `eval` runs in this shell, where the prefix holds only for as long as it runs.
  const temporary = words[0] === "eval" ? Object.entries(prefix) : [];
  for (const [name, value] of temporary) assign(state.scope, name, [value], true);
  const at = state.line.commands.length;
  const output = followWords(words, prefix, redirects, { ...state, input, sink });
  for (const command of state.line.commands.slice(at)) commands.push(command);
  if (output !== UNKNOWN) followOutputReaders(node, output, state);
  for (const [name] of temporary) assign(state.scope, name, [UNKNOWN]);
  for (const [name, values] of arrays) assign(state.scope, name, values);
  return isOutputRedirected ? "" : output;
}
