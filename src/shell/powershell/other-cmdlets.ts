import { forgetVariables, fork } from "../bash/scope.ts";
import { followProgram, splitCommandLine } from "../cmd/programs.ts";
import { type Redirect, UNKNOWN } from "../line.ts";
import { pathFrom } from "../paths.ts";
import type { Cmdlet, Cmdlets, Meaning, Use } from "./cmdlet.ts";
import { comparisonTests, conditionTests, narrow } from "./filters.ts";
import { givenPaths, toFilePath } from "./items.ts";
import {
  findBlocks,
  type Local,
  runBranch,
  runForEach,
  setVariable,
  toLines,
  unshown,
} from "./state.ts";
import { readProperty, runText } from "./values.ts";

function locationSetter(aliases: string, program: string): Cmdlet {
  return {
    aliases,
    positions: "path",
    values: "literalpath=pspath=lp stackname",
    switches: "passthru",
    means(use) {
      const [path = program === "cd" ? "~" : "."] = givenPaths(use);
      const folder = /[*?]/.test(path) ? UNKNOWN : toFilePath(path, use.state);
      return { words: program === "popd" ? [program] : [program, folder], values: [] };
    },
  };
}

function printer(aliases: string, putsOut: boolean): Cmdlet {
  return {
    aliases,
    positions: "inputobject=object=message*",
    values: "foregroundcolor backgroundcolor separator",
    switches: "nonewline noenumerate",
    means({ get, has, input }) {
      const values = has("inputobject") ? get("inputobject") : input;
      const words = has("inputobject") ? ["echo", ...values] : [];
      return putsOut ? { words, values } : { words, values: [], sink: { to: "caller" } };
    },
  };
}

function forEachObject({ get, input, state }: Use): Meaning {
  const given = [...get("begin"), ...get("process"), ...get("end")];
  const blocks = findBlocks(given, state);
  if (blocks.length === 0) {
    if (given.includes(UNKNOWN)) state.line.doubts.add("it runs a block that is not on the line");
    return { words: [], values: readProperty(input, given.join().toLowerCase(), state) };
  }
  return {
    words: ["read", "_"],
    runs: (inside) => blocks.flatMap(({ body }) => runForEach("_", input, body, inside)),
  };
}

const COMPARISONS = "eq ne like notlike match notmatch";

function whereObject({ get, has, input, state }: Use): Meaning {
  const [block] = findBlocks(get("property"), state);
  const operator = COMPARISONS.split(" ").find(has) ?? "";
  const tests = block
    ? conditionTests(block.body)
    : comparisonTests(get("property").join(), operator, get("value").join());
  return {
    words: [],
    runs(inside) {
      if (block) runForEach("_", input, block.body, unshown(inside));
      return narrow(input, tests, state);
    },
  };
}

function selectObject({ get, has, input, parameters, state }: Use): Meaning {
  const values = has("expandproperty")
    ? readProperty(input, get("expandproperty").join().toLowerCase(), state)
    : input;
  const keepsAll = [...parameters.keys()].every((name) => /property|unique/.test(name));
  // These say where `Select-String` found a match, and not what it is.
  const isPlaceOnly = /^((path|filename|linenumber)\b,?)+$/i.test(
    get("property", "expandproperty").join(),
  );
  return {
    words: [],
    values: keepsAll ? values : narrow(values, undefined, state),
    sink: isPlaceOnly ? { to: "nowhere" } : undefined,
  };
}

function startProcess({ get, state: outer }: Use): Meaning {
  const words = [...get("filepath"), ...splitCommandLine(get("argumentlist").join(" "))];
  const redirects = [
    ...get("redirectstandardinput").map((path): Redirect => ({ access: "read", path })),
    ...[...get("redirectstandardoutput"), ...get("redirectstandarderror")].map(
      (path): Redirect => ({ access: "write", path, takesOutput: true }),
    ),
  ];
  const folder = toFilePath(get("workingdirectory")[0] ?? ".", outer);
  return {
    words: [],
    runs(state) {
      const child = fork(state);
      child.scope.folders = child.scope.folders.map((each) => pathFrom(each, folder));
      followProgram(words, redirects, child);
      return [];
    },
  };
}

function webRequest(aliases: string): Cmdlet {
  const options = { method: "-X", outfile: "-o", infile: "-T", body: "-d" };
  return {
    aliases,
    positions: "uri",
    values: "method outfile infile body headers contenttype timeoutsec useragent credential form",
    switches: "usebasicparsing skipcertificatecheck",
    means({ get, has }) {
      const given = Object.entries(options).flatMap(([name, option]) =>
        get(name).flatMap((value) => [option, name === "method" ? value.toUpperCase() : value]),
      );
      return {
        words: ["curl", ...(has("skipcertificatecheck") ? ["-k"] : []), ...given, ...get("uri")],
      };
    },
  };
}

/** A cmdlet that gives a name a value. An alias is kept as the variable `alias:NAME`. */
function definer(aliases: string, prefix: string): Cmdlet {
  return {
    aliases,
    positions: "name value",
    values: "scope option description",
    means({ get, has, state }) {
      if (get("name").includes(UNKNOWN)) forgetVariables(state.scope);
      for (const name of get("name"))
        setVariable(prefix + name, has("value") ? get("value") : [UNKNOWN], state);
      return { words: ["declare", ...get("name")], values: [] };
    },
  };
}

/** The cmdlets that move the shell, run code, or shape what a pipeline carries. */
export const otherCmdlets = (): Cmdlets => ({
  "set-location": locationSetter("sl cd chdir", "cd"),
  "push-location": locationSetter("pushd", "pushd"),
  "pop-location": locationSetter("popd", "popd"),
  "get-location": {
    aliases: "gl pwd",
    means: ({ state }) => ({ words: ["pwd"], values: state.scope.folders }),
  },
  "get-command": {
    aliases: "gcm",
    positions: "name",
    means: ({ get }) => ({ words: ["which", ...get("name")], values: get("name") }),
  },
  "write-output": printer("echo write", true),
  "write-host": printer("write-warning write-error write-information out-host oh", false),
  "out-null": { means: () => ({ words: [], values: [], sink: { to: "nowhere" } }) },
  "out-string": { means: ({ input }) => ({ words: [], values: [toLines(input)] }) },
  "measure-object": { aliases: "measure", means: () => ({ words: ["wc"] }) },
  "sort-object": {
    aliases: "sort",
    positions: "property",
    switches: "descending unique",
    means: ({ input }) => ({ words: [], values: input }),
  },
  "select-object": {
    aliases: "select",
    positions: "property",
    values: "expandproperty excludeproperty first last skip skiplast index",
    switches: "unique",
    means: selectObject,
  },
  "where-object": {
    aliases: "where ?",
    positions: "property=filterscript value",
    switches: COMPARISONS,
    means: whereObject,
  },
  "foreach-object": {
    aliases: "foreach %",
    positions: "process=parallel=membername*",
    values: "begin end throttlelimit",
    means: forEachObject,
  },
  "invoke-expression": {
    aliases: "iex",
    positions: "command",
    means: ({ get, has, input }) => ({
      words: ["eval", ...get("command")],
      runs: (state) => runText((has("command") ? get("command") : input).join("\n"), state),
    }),
  },
  "invoke-command": {
    aliases: "icm start-job sajb start-threadjob measure-command",
    positions: "scriptblock=command=expression*",
    values: "argumentlist=args computername=cn hostname session name credential",
    means: ({ get, has }) => ({
      words: [],
      runs(state) {
        const blocks = findBlocks(get("scriptblock"), state);
        if (blocks.length === 0) state.line.doubts.add("it runs a block that is not on the line");
        const elsewhere = state.elsewhere || ["computername", "hostname", "session"].some(has);
        const args = get("argumentlist");
        return blocks.flatMap(({ parameters, body }) => {
          const named = parameters.map(({ name }, at): Local => [name, args.slice(at, at + 1)]);
          return runBranch(body, { ...state, elsewhere }, { locals: [["args", args], ...named] });
        });
      },
    }),
  },
  "start-process": {
    aliases: "saps start",
    positions: "filepath=path argumentlist=args",
    values:
      "workingdirectory redirectstandardinput=rsi redirectstandardoutput=rso redirectstandarderror=rse verb windowstyle credential environment",
    switches: "wait nonewwindow=nnw passthru",
    means: startProcess,
  },
  "stop-process": {
    aliases: "spps kill",
    positions: "id",
    values: "name=processname",
    switches: "force passthru",
    means: ({ get, has }) => ({
      words: [
        has("name") ? "pkill" : "kill",
        ...(has("force") ? ["-9"] : []),
        ...get("name", "id"),
      ],
    }),
  },
  "invoke-webrequest": webRequest("iwr curl wget"),
  "invoke-restmethod": webRequest("irm"),
  "set-clipboard": { aliases: "scb", means: () => ({ words: ["pbcopy"], values: [] }) },
  "start-sleep": {
    aliases: "sleep",
    means: ({ rest }) => ({ words: ["sleep", ...rest], values: [] }),
  },
  "set-variable": definer("sv set new-variable nv clear-variable remove-variable", ""),
  "set-alias": definer("sal new-alias nal", "alias:"),
});
