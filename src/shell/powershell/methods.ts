import { newExpansions } from "../bash/scope.ts";
import { addBuiltin, type Equivalent, withSlashes } from "../builtin.ts";
import { followProgram, splitCommandLine } from "../cmd/programs.ts";
import { UNKNOWN } from "../line.ts";
import { isListed } from "../options.ts";
import { narrow } from "./filters.ts";
import {
  findBlocks,
  type Local,
  runBranch,
  runForEach,
  type State,
  setVariable,
  toLines,
  unshown,
  valueSink,
} from "./state.ts";
import type { Member } from "./syntax.ts";
import { parseText, readProperty } from "./values.ts";

/** These tell something about a text, and give none of it. */
const ONLY_TESTS =
  "count length contains containskey startswith endswith indexof linenumber filename";

/** The method of `IO.File` that each type's constructor is like. */
const STREAMS = new Map([
  ["io.streamreader", "opentext"],
  ["io.streamwriter", "createtext"],
]);

/** What a method of `IO.File` or `IO.Directory`, or of a file itself, does to files. */
function fileMethod(name: string, [first = [], second = []]: string[][]): Equivalent | undefined {
  const paths = first.map(withSlashes);
  const others = second.map(withSlashes);
  if (/^(read(all|lines)|open(text|read))/.test(name)) return { words: ["cat", "--", ...paths] };
  if (/^(write|append)all/.test(name)) {
    const output = name.endsWith("lines") ? toLines(second) : second.join(" ");
    return { words: ["echo", ...second], writes: paths, appends: name.startsWith("a"), output };
  }
  if (isListed("create createtext openwrite appendtext", name)) return { words: [], writes: paths };
  if (name === "delete")
    return { words: ["rm", ...(second.join() === "True" ? ["-r"] : []), "--", ...paths] };
  if (/^(copy|move)(to)?$/.test(name))
    return { words: [name.startsWith("c") ? "cp" : "mv", "--", ...paths, ...others] };
  return undefined;
}

function callStatic(type: string, { name, args = [] }: Member, state: State): string[] {
  const isOnFiles = isListed("io.file io.directory", type) || STREAMS.has(type);
  const setsVariable = name === "setenvironmentvariable";
  const expanding = isOnFiles || setsVariable ? newExpansions() : state.expanding;
  const values = args.map((arg) => state.evaluate(arg, { ...state, expanding }));
  const [first = "", second = ""] = values.map((each) => each.join(" "));
  const equivalent = setsVariable
    ? { words: ["export", first] }
    : isOnFiles && fileMethod(STREAMS.get(type) ?? name, values);
  if (equivalent) {
    if (setsVariable) setVariable(`env:${first}`, [second], state);
    expanding?.commands.push(...addBuiltin(equivalent, [], { ...state, sink: valueSink(state) }));
    return equivalent.words[0] === "cat" ? [UNKNOWN] : [];
  }
  switch (`${type} ${name}`) {
    case "io.path combine":
      return [values.flat().join("/")];
    case "io.path getfullpath":
      return [first];
    case "io.path gettemppath":
      return ["/tmp/"];
    case "environment getenvironmentvariable":
      return state.evaluate({ type: "variable", name: `env:${first}` }, state);
    case "diagnostics.process start":
      followProgram([first, ...splitCommandLine(second)], [], state);
      return [UNKNOWN];
    case "scriptblock create":
      state.things.set(`{${first}}`, parseText(first, state));
      return [`{${first}}`];
    default:
      return [UNKNOWN];
  }
}

/** The value of a property or a method, after following what it does. */
export function evaluateMember(member: Member, state: State): string[] {
  const { object, name } = member;
  if (object.type === "type" && !object.value) return callStatic(object.name, member, state);
  const values = state.evaluate(object, isListed(ONLY_TESTS, name) ? unshown(state) : state);
  if (!member.args) return readProperty(values, name, state);

  const args = member.args.map((arg) => state.evaluate(arg, state));
  const inside = { ...state, sink: valueSink(state) };
  if (name.startsWith("invoke")) {
    const blocks = findBlocks(values, state);
    if (blocks.length === 0) state.line.doubts.add("it runs a block that is not on the line");
    const locals: Local[] = [["args", args.flat()]];
    return blocks.flatMap(({ body }) => runBranch(body, inside, { locals }));
  }
  const output = findBlocks(args.flat(), state).flatMap(({ body }) =>
    runForEach("_", values, body, inside),
  );
  const files = values.filter((value) => state.things.get(value)?.type === "file");
  const equivalent = files.length > 0 && fileMethod(name, [files, ...args]);
  if (equivalent) addBuiltin(equivalent, [], inside);
  if (name === "foreach") return output;
  if (name === "where") return narrow(values, undefined, state);
  if (name === "tostring" && args.length === 0) return values;
  if (name === "trim" && args.length === 0) return values.map((value) => value.trim());
  // A method such as `Add` changes the list that it is called on.
  if (object.type === "variable" && /^(add|insert|remove|clear|set)/.test(name))
    setVariable(object.name, [UNKNOWN], state);
  return [name === "replace" ? UNKNOWN + (args[1]?.join() ?? "") + UNKNOWN : UNKNOWN];
}
