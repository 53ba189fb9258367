import {
  misspelt,
  normalizeAlternatives,
  type Reading,
  readEach,
  regexToGlob,
  splitOutsideBrackets,
} from "./reading.ts";

/** A variable at the start of a path, as a shell, PowerShell, cmd or an editor writes it. */
function leadingVariable(names: string): RegExp {
  const name = `(?:env:)?(?:${names})`;
  return new RegExp(
    `^(["']?)(?:\\$${name}|\\$\\{${name}\\}|\\$\\(${name}\\)|%${name}%)\\1(?=[/\\\\]|$)`,
  );
}

const HOME = leadingVariable("HOME|Home|USERPROFILE|UserProfile|userprofile|HOMEPATH|userHome");
const PROJECT = leadingVariable(
  "(?:[A-Z]+_)?(?:PROJECT|REPO|WORKSPACE)_(?:DIR|ROOT)|GITHUB_WORKSPACE|PWD|pwd|CD|workspace(?:Folder|Root)|git rev-parse --show-toplevel",
);
/** Only capitals count, because `routes/$id.tsx`, `A$B.class` and `$RECYCLE.BIN` are real names. */
const VARIABLE =
  /\$\{[A-Z_][A-Z\d_]*(?::?-[^{}]*)?\}|(?<![\w$])\$[A-Z][A-Z\d_]+(?=[/\\]|$)|\$\{?env:\w+\}?|\$\([^()]+\)|%[A-Za-z_]{3,}%/;
const REGEX = /^\^|[\w)*]\$$|(?:^|\/)\.\+|\.\*\\\.|\\[dw][+*]|\[\^\/\][+*]|^\*?\\\.\w+$/;

/** What globs and single paths have in common. */
function readLocation(written: string): Reading {
  const value = written.replace(HOME, "~").replace(PROJECT, ".");
  const [variable] = VARIABLE.exec(value) ?? [];
  if (variable) {
    return {
      problem: `has the variable ${variable}, which is not expanded. Write the path out, from "~/" for the home or from the project's root.`,
    };
  }
  if (/^[a-z][a-z\d+]+:\/\//i.test(value)) {
    return { problem: "is a URL. Give a path on this machine, such as `docs/` or `~/.aws`." };
  }
  const [, wrapped] = /^(?:Read|Edit|Write)\((.+)\)$/.exec(value) ?? [];
  if (wrapped) return misspelt("is a permission rule", wrapped);
  const [, linked] = /^\[[^\]]+\]\(([^()]+)\)$/.exec(value) ?? [];
  if (linked) return misspelt("is a Markdown link", linked);
  if (REGEX.test(value)) return misspelt("is not a regular expression", regexToGlob(value));
  if (/\\[\w.]|\\$/.test(value)) return misspelt("has a backslash", value.replaceAll("\\", "/"));
  if (/<[\w -]+>|(^|\/)(\.\.\.|…)(\/|$)/.test(value)) {
    return { problem: "has a placeholder. Write the path out. In a glob, * matches any name." };
  }
  if (/^~[\w.-]+\/./.test(value)) return { problem: 'must start with "~/" to name the home.' };
  if (/\s#\s/.test(value)) return { problem: 'has a comment. For a remark, add a "Note:" bullet.' };
  return [value];
}

/** Splits `{~/.aws,dist/}`, since the gate looks for `~` and outer slashes before it reads braces. */
function splitOuterBraces(glob: string): string[] {
  const [, inner = ""] = /^\{([^{}]*)\}$/.exec(glob.replace(/\$\{(\w+)\}/g, "$$$1")) ?? [];
  return /(^|,)[~/$%]|\/(,|$)/.test(inner) ? inner.split(",") : [glob];
}

/** After a wildcard, a folder such as `(auth)` would be read as a group that matches `auth`. */
function escapeFolderParentheses(glob: string): string {
  return glob.replace(/(?<=\/)\(([\w-]+)\)(?=\/|$)/g, (folder, name: string, at: number) =>
    glob.lastIndexOf("*", at) < 0 ? folder : `{${name},\\(${name}\\)}`,
  );
}

/** Reads a file, a folder or a glob of them. */
export function readGlob(written: string): Reading {
  if (written.startsWith("!")) {
    return { problem: 'cannot start with "!". Give what is left out as "except".' };
  }
  const globs = splitOutsideBrackets(normalizeAlternatives(written), "|").flatMap(splitOuterBraces);
  const reading = readEach(globs, readLocation);
  return "problem" in reading ? reading : reading.map(escapeFolderParentheses);
}

/** Reads the path of one file. */
export function readFilePath(written: string): Reading {
  const reading = readLocation(written);
  if ("problem" in reading || !/[*?|]|\{[^{}]*,[^{}]*\}/.test(written)) return reading;
  return { problem: "names one file, so it cannot be a glob. Give each file its own bullet." };
}
