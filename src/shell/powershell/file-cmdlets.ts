import { basename, dirname } from "pathe";
import { UNKNOWN } from "../line.ts";
import type { Cmdlet, Cmdlets, Meaning, Use } from "./cmdlet.ts";
import {
  childItems,
  environmentNames,
  filePaths,
  givenPaths,
  PATH_VALUES,
  toFilePath,
} from "./items.ts";
import { setVariable, toLines } from "./state.ts";

const flag = ({ has }: Use, parameter: string, option: string): string[] =>
  has(parameter) ? [option] : [];

const pathIn = ({ get, state }: Use, parameter: string): string =>
  toFilePath(get(parameter)[0] ?? ".", state);

/** On the `Env:` drive, a cmdlet that would show files shows variables. */
function orEnvironment(use: Use, onFiles: () => Meaning): Meaning {
  const names = environmentNames(use);
  return names ? { words: ["printenv", ...names] } : onFiles();
}

function setEnvironment(use: Use, values: string[]): Meaning | undefined {
  const names = environmentNames(use);
  for (const name of names ?? []) setVariable(`env:${name}`, values, use.state);
  return names && { words: ["export", "--", ...names], values: [] };
}

/** A cmdlet that writes its value, or else its input, to files. `isText` is false if it converts that. */
function writer(aliases: string, appends: boolean, isText = true): Cmdlet {
  return {
    aliases,
    positions: "path=filepath value=inputobject",
    values: `${PATH_VALUES} encoding stream width delimiter depth quotefields usequotes`,
    switches: "append force nonewline noclobber passthru asbytestream notypeinformation",
    means(use) {
      const values = use.has("value") ? use.get("value") : use.input;
      const text = use.has("nonewline") ? values.join("") : toLines(values);
      return (
        setEnvironment(use, values) ?? {
          words: use.has("value") ? ["echo", ...values] : [],
          writes: filePaths(use.has("value") ? use : { ...use, input: [] }),
          appends: appends || use.has("append"),
          output: isText ? text : UNKNOWN,
          values: [],
        }
      );
    },
  };
}

function reader(aliases: string, program: string): Cmdlet {
  return {
    aliases,
    positions: "path",
    values: `${PATH_VALUES} totalcount=first=head tail=last readcount delimiter encoding stream header algorithm count skip offset inputobject inputstream`,
    switches: "raw wait force asbytestream",
    means: (use) => orEnvironment(use, () => ({ words: [program, "--", ...filePaths(use)] })),
  };
}

function mover(aliases: string, program: string): Cmdlet {
  return {
    aliases,
    positions: "path destination",
    values: `${PATH_VALUES} tosession fromsession`,
    switches: "recurse force passthru container",
    means(use) {
      const options = [...flag(use, "recurse", "-r"), ...flag(use, "force", "-f")];
      return { words: [program, ...options, "--", ...filePaths(use), pathIn(use, "destination")] };
    },
  };
}

/** A cmdlet that changes a file and leaves its text as it is. */
const PROPERTY_SETTER: Cmdlet = {
  positions: "path name value",
  values: `${PATH_VALUES} aclobject inputobject`,
  switches: "force passthru",
  means: (use) => ({ words: ["touch", "--", ...filePaths(use)] }),
};

function newItem(use: Use, type: string): Meaning {
  const { get, has, state } = use;
  const folders = has("path") ? get("path") : ["."];
  const paths = folders.map((path) => toFilePath([path, ...get("name")].join("/"), state));
  if (type.startsWith("d")) return { words: ["mkdir", "-p", ...paths], values: paths };
  if (/^[shj]/.test(type)) return { words: ["ln", "-s", "--", pathIn(use, "value"), ...paths] };
  if (!has("value") && !has("force")) return { words: ["touch", "--", ...paths], values: paths };
  const output = get("value").join("");
  return { words: ["echo", output], writes: paths, output, values: paths };
}

function selectString(use: Use): Meaning {
  const isFile = (value: string): boolean => use.state.things.get(value)?.type === "file";
  const options = [...flag(use, "quiet", "-q"), ...flag(use, "notmatch", "-v")];
  const patterns = use.get("pattern").flatMap((pattern) => ["-e", pattern]);
  const files = filePaths({ ...use, input: use.input.filter(isFile) });
  return { words: ["grep", ...options, ...patterns, "--", ...files] };
}

function existingItems(use: Use): Meaning {
  const values = filePaths(use);
  for (const value of values)
    if (!use.state.things.has(value)) use.state.things.set(value, { type: "file" });
  return { words: ["ls", "-d", "--", ...values], values };
}

/** The cmdlets that read, change or name files. */
export const fileCmdlets = (): Cmdlets => ({
  "remove-item": {
    aliases: "ri rm rmdir rd del erase",
    positions: "path",
    values: `${PATH_VALUES} stream`,
    switches: "recurse force",
    means(use) {
      const options = [...flag(use, "recurse", "-r"), ...flag(use, "force", "-f")];
      const words = ["rm", ...options, "--", ...filePaths(use), ...use.rest];
      return setEnvironment(use, []) ?? { words, values: [] };
    },
  },
  "copy-item": mover("cpi cp copy", "cp"),
  "move-item": mover("mi mv move", "mv"),
  "rename-item": {
    aliases: "rni ren",
    positions: "path newname",
    values: PATH_VALUES,
    switches: "force passthru",
    means(use) {
      const paths = filePaths(use);
      const [name = UNKNOWN] = use.get("newname");
      const newName = use.state.things.has(name) ? UNKNOWN : basename(name);
      return { words: ["mv", "--", ...paths, `${dirname(paths[0] ?? ".")}/${newName}`] };
    },
  },
  "new-item": {
    aliases: "ni",
    positions: "path",
    values: "name itemtype=type value=target credential",
    switches: "force",
    means: (use) =>
      setEnvironment(use, use.get("value")) ??
      newItem(use, use.get("itemtype").join().toLowerCase()),
  },
  mkdir: {
    aliases: "md",
    positions: "path",
    values: "name",
    switches: "force",
    means: (use) => newItem(use, "directory"),
  },
  "set-content": writer("sc", false),
  "set-item": writer("si", false),
  "add-content": writer("ac", true),
  "out-file": writer("", false),
  "export-csv": writer("epcsv", false, false),
  "export-clixml": writer("", false, false),
  "clear-content": {
    aliases: "clc",
    positions: "path",
    values: PATH_VALUES,
    switches: "force",
    means: (use) => ({ words: [], writes: filePaths(use), output: "", values: [] }),
  },
  "tee-object": {
    aliases: "tee",
    positions: "path=filepath",
    values: "literalpath variable encoding inputobject",
    switches: "append",
    means(use) {
      for (const name of use.get("variable")) setVariable(name, use.input, use.state);
      const files = filePaths({ ...use, input: [] });
      return { words: ["tee", ...flag(use, "append", "-a"), "--", ...files], values: use.input };
    },
  },
  "set-itemproperty": { ...PROPERTY_SETTER, aliases: "sp" },
  "set-acl": PROPERTY_SETTER,
  "get-content": reader("gc cat type", "cat"),
  "import-csv": reader("ipcsv", "cat"),
  "import-clixml": reader("", "cat"),
  "import-powershelldatafile": reader("", "cat"),
  "format-hex": reader("fhx", "xxd"),
  "get-filehash": reader("", "sha256sum"),
  "select-string": {
    aliases: "sls",
    positions: "pattern path",
    values: "literalpath=pspath=lp include exclude context encoding culture inputobject",
    switches: "simplematch casesensitive quiet list notmatch allmatches raw noemphasis",
    means: selectString,
  },
  "compress-archive": {
    positions: "path destinationpath",
    values: "literalpath=pspath compressionlevel",
    switches: "update force passthru",
    means: (use) => ({
      words: ["tar", "-cf", pathIn(use, "destinationpath"), "--", ...filePaths(use)],
    }),
  },
  "expand-archive": {
    positions: "path destinationpath",
    values: "literalpath=pspath",
    switches: "force passthru",
    means: (use) => ({ words: ["tar", "-x", "-C", pathIn(use, "destinationpath")] }),
  },
  "get-childitem": {
    aliases: "gci ls dir",
    positions: "path filter",
    values: "literalpath=pspath=lp include exclude depth attributes",
    switches:
      "recurse=s=r force name file=af directory=ad hidden=ah=h readonly system followsymlink",
    means: (use) =>
      orEnvironment(use, () => ({
        words: ["ls", "--", ...givenPaths(use)],
        values: childItems(use),
      })),
  },
  "get-item": {
    aliases: "gi",
    positions: "path",
    values: PATH_VALUES,
    switches: "force",
    means: (use) => orEnvironment(use, () => existingItems(use)),
  },
  "resolve-path": {
    aliases: "rvpa cvpa convert-path",
    positions: "path",
    values: `${PATH_VALUES} relativebasepath`,
    switches: "relative",
    means: existingItems,
  },
  "test-path": {
    positions: "path",
    values: `${PATH_VALUES} pathtype=type olderthan newerthan`,
    means: (use) => ({ words: ["test", "-e", ...givenPaths(use)] }),
  },
  "join-path": {
    positions: "path childpath additionalchildpath*",
    values: "credential",
    switches: "resolve",
    means: (use) => ({
      words: [],
      values: givenPaths(use).map((path) =>
        [path, ...use.get("childpath"), ...use.get("additionalchildpath")].join("/"),
      ),
    }),
  },
  "split-path": {
    positions: "path",
    values: "literalpath=pspath=lp credential",
    switches: "parent leaf",
    means(use) {
      const part = use.has("leaf") ? basename : dirname;
      return {
        words: [],
        values: use.fits ? givenPaths(use).map((each) => part(each)) : undefined,
      };
    },
  },
});
