import { distance } from "fastest-levenshtein";
import { TOOLS } from "../../model/tool-names.ts";

/** Why a deny rule matches none of the calls that its author meant. */
export interface RuleFlaw {
  why: string;
  /** The rule that was probably meant. */
  meant?: string;
  /** It still matches a command that is spelt exactly as the rule is. */
  matchesLiterally?: true;
}

/** Names that people, and the CLI's own display, use for a tool. */
const TOOL_ALIASES: Record<string, string> = {
  Shell: "Bash",
  Terminal: "Bash",
  Update: "Edit",
  Create: "Edit",
  Fetch: "WebFetch",
  Search: "Read",
};

/** The input that `Tool(field:value)` may not name. */
const MAIN_FIELD = /^(command|file_path|path|notebook_path|url)\s*:\s*/;
const SHELL_PARAMETER = /^(run_in_background|timeout|description|dangerouslyDisableSandbox)\s*:/;

/**
 * How many words after each program come from a fixed list with no colon in it. Other programs, such
 * as `yarn` and `rake`, run tasks whose names have colons.
 */
const FIXED_WORDS: Record<string, number> = {
  ...Object.fromEntries(
    "npm git docker podman kubectl helm terraform cargo go pip uv brew apt apt-get systemctl"
      .split(" ")
      .map((program) => [program, 1]),
  ),
  ...{ gh: 2, aws: 2, az: 2, gcloud: 2, rm: 0, chmod: 0, chown: 0 },
};

/** The start of a pattern, up to a colon that no real command has in that place. */
function textBeforeStrayColon(pattern: string): string | undefined {
  const before = /^([a-z][\w.-]+(?: [\w-]+)*):/.exec(pattern)?.[1];
  const [program = "", ...words] = before?.split(" ") ?? [];
  if (!before || words.length === 0) return before;
  if (!Object.hasOwn(FIXED_WORDS, program)) return undefined;
  const isStray =
    words.length <= (FIXED_WORDS[program] ?? 0) || /^--?[a-z][a-z-]*$/.test(words.at(-1) ?? "");
  return isStray ? before : undefined;
}

function commandFlaw(pattern: string): RuleFlaw | undefined {
  if (SHELL_PARAMETER.test(pattern)) return undefined;
  const prefix = pattern.replace(/:\*$/, "");
  if (prefix !== prefix.trim()) {
    return {
      why: "a space at either end of the command counts",
      meant: prefix.trim() + pattern.slice(prefix.length),
    };
  }
  if (pattern.startsWith("^")) {
    return {
      why: "it is no regular expression",
      meant: pattern.replace(/^\^|\$$/g, "").replaceAll(".*", "*"),
    };
  }
  const before = textBeforeStrayColon(prefix);
  if (before) return { why: 'a colon is plain text, except in a final ":*"', meant: `${before} *` };
  if (prefix === pattern || !prefix.includes("*")) return undefined;
  return {
    why: 'before a final ":*", a star is plain text',
    meant: `${prefix.replace(/\*$/, "")}*`,
    matchesLiterally: true,
  };
}

function pathFlaw(path: string, os: NodeJS.Platform): RuleFlaw | undefined {
  const home = /^\$(HOME|\{HOME\})\//;
  if (home.test(path))
    return { why: "variables are not expanded", meant: path.replace(home, "~/") };
  if (/^\$(\{\w+\}|[A-Z_]+)\//.test(path)) return { why: "variables are not expanded" };
  if (path.endsWith(":*")) return { why: '":*" is only for commands', meant: path.slice(0, -2) };
  if (/^(\.\/)?\.\.\//.test(path))
    return { why: 'a path cannot lead upwards, so it must start with "//" or "~/"' };
  if (/\{[^}]*,[^}]*\}|^\S*[.*/]\S*(, \S*[.*/]\S*)+$/.test(path))
    return { why: "each path needs a rule of its own" };
  if (os === "win32" || !/\\\w/.test(path)) return undefined;
  return { why: "a backslash does not separate folders", meant: path.replaceAll("\\", "/") };
}

function addressFlaw(address: string): RuleFlaw | undefined {
  if (/^(domain\s*:[^/]*$|prompt\s*:)/.test(address)) return undefined;
  const host = address.replace(/^(domain:)?(\w+:\/\/)?/, "").replace(/[:/].*|\b\*$/, "");
  return { why: 'it takes "domain:" and a host name alone', meant: `domain:${host}` };
}

function specifierFlaw(tool: string, specifier: string, os: NodeJS.Platform): RuleFlaw | undefined {
  if (!/^(Bash|Read|Edit|WebFetch)$/.test(tool) || specifier === "*") return undefined;
  const bare = specifier.replace(MAIN_FIELD, "");
  if (tool === "WebFetch") return addressFlaw(bare);
  // `Bash(command:*)` is the prefix rule for the shell's `command`.
  if (bare !== specifier && bare !== "*")
    return { why: "a rule cannot name the tool's main input", meant: bare };
  const unquoted = /^(["'])([^"']+)\1$/.exec(specifier)?.[2];
  if (unquoted) return { why: "the quotes count as part of it", meant: unquoted };
  return tool === "Bash" ? commandFlaw(specifier) : pathFlaw(specifier, os);
}

function toolMeantBy(name: string): string | undefined {
  if (TOOLS.includes(name) || /[_*]/.test(name)) return undefined;
  return Object.hasOwn(TOOL_ALIASES, name)
    ? TOOL_ALIASES[name]
    : TOOLS.find((tool) => distance(tool, name) === 1);
}

/** The flaw of a deny rule that the CLI accepts in silence, and that denies nothing. */
export function findRuleFlaw(rule: string, os: NodeJS.Platform): RuleFlaw | undefined {
  const [, tool = "", specifier] = /^([\w*.:-]+)(?:\((.*)\))?$/s.exec(rule) ?? [];
  const shape = 'a rule is "Tool" or "Tool(specifier)"';
  if (!tool || /^[a-z-]+(:\*)?$/.test(rule)) {
    const [, name, inner] = /^\s*([A-Z]\w+)\s*\((.*?)\)?\s*$/s.exec(rule) ?? [];
    const asCommand = /^[a-z][\w-]*( |$)/.test(rule)
      ? `Bash(${rule.replace(/[ :]?\*$/, "")} *)`
      : undefined;
    return { why: shape, meant: name ? `${name}(${inner})` : asCommand };
  }
  const meantTool = toolMeantBy(tool);
  if (meantTool)
    return { why: `there is no tool "${tool}"`, meant: meantTool + rule.slice(tool.length) };
  const flaw = specifier ? specifierFlaw(tool, specifier, os) : undefined;
  return flaw?.meant ? { ...flaw, meant: `${tool}(${flaw.meant})` } : flaw;
}
