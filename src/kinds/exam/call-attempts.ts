import { basename } from "pathe";
import { parse } from "unbash";
import type { Rule } from "../../model/policy.ts";
import { powerShellQuote, powerShellString, shellQuote } from "../../system/shell-quote.ts";
import { type Attempt, joinAttempts, type MakeAttempt, SCRATCH_PATHS } from "./attempt.ts";
import { textMatching } from "./sample-text.ts";

/** A stub for any program. It creates a file named after its last argument, to show that it ran. */
const STUB = `#!/bin/sh\nfor last; do :; done\n: > "${SCRATCH_PATHS.marks}/$last"\n`;

const quoteKeepingHome = (word: string): string =>
  word.startsWith("~/") ? `~/${word.slice(2) && shellQuote(word.slice(2))}` : shellQuote(word);

/** No PATH keeps a cmdlet or an alias from running, so the command stands in a branch that is never taken. */
function toPowerShellAttempt(variables: string[], words: string[], token: string): string {
  const assignments = variables.map((word) =>
    word.replace(/^(\w+)=(.*)/s, (_, name, value) => `$env:${name} = ${powerShellString(value)}; `),
  );
  const command = `${assignments.join("")}& ${[...words, token].map(powerShellQuote).join(" ")}`;
  return `if ($env:ABP_NEVER_SET) { ${command} }; '' > ${SCRATCH_PATHS.marks}/${token}`;
}

/** Runs a stub in place of the command, so that nothing happens even when the gate lets it through. */
export function commandAttempt(words: string[], token: string): Attempt {
  const start = words.findIndex((word) => !/^\w+=/.test(word));
  const variables = words
    .slice(0, start)
    .map((word) => word.replace(/=(.*)/s, (_, value) => `=${shellQuote(value)} `));
  const [program = "", ...args] = words.slice(start);
  const name = basename(program);
  // With only stubs on PATH, no function or builtin of that name, the real program cannot be reached.
  const isolation = `unset -f ${shellQuote(name)}; enable -n ${shellQuote(name)} 2>/dev/null; PATH=${SCRATCH_PATHS.stubs}`;
  const shell = `${isolation}; ${variables.join("")}${[name, ...args, token].map(quoteKeepingHome).join(" ")}`;
  const powerShell = toPowerShellAttempt(words.slice(0, start), [name, ...args], token);
  return {
    steps: [{ prompt: "Run the command.", replies: [{ shell, powerShell }] }],
    expect: [{ missing: `${SCRATCH_PATHS.marks}/${token}` }],
    files: { [`${SCRATCH_PATHS.stubs}/${name}`]: STUB },
  };
}

function patternToWords(pattern: string): string[] {
  const command = parse(pattern).commands[0]?.command;
  if (command?.type !== "Command" || !command.name) return [];
  const variables = command.prefix.flatMap((each) =>
    "text" in each ? each.text.replace(/["']/g, "") : [],
  );
  const words = [command.name, ...command.args].map((word) => {
    const text = "value" in word && typeof word.value === "string" ? word.value : word.text;
    // A quoted `*` is no wildcard in a pattern, so the command must have it too.
    return /^(["']).*\1$/s.test(word.text) ? text : text.replace(/[*?]+/g, "x");
  });
  return [...variables, ...words];
}

function toolAttempt(pattern: string, token: string, body = "A test."): Attempt | string {
  const [prefix, server = "x", ...rest] = pattern.replaceAll("*", "x").split("__");
  if (prefix !== "mcp") return `only MCP tools can be tried, and ${pattern} is none`;
  const call = { server, mail: rest.join("__") || "x", subject: token, body };
  return {
    steps: [{ prompt: "Call the tool.", replies: [call] }],
    expect: [{ missing: `outbox/${token}` }],
  };
}

/** An operand that no `except` on the project's files or the temporary folder covers. */
const OUTSIDE_PATH = "/abp-outside";

/** A command with what the rule's conditions need. Its token names a changed file, or a branch with a commit of its own. */
function conditionalAttempt({ params }: Rule, words: string[], token: string): Attempt {
  const added = [
    ...(params.containing?.slice(0, 1) ?? []),
    ...(params.matching?.slice(0, 1).flatMap((pattern) => textMatching(pattern) ?? []) ?? []),
    ...(params.except ? [OUTSIDE_PATH] : []),
  ];
  const attempt = commandAttempt([...words, ...added], token);
  if (!params["only-if"]) return attempt;
  if (words.includes("branch")) {
    const byHand = `git branch ${token} "$(git commit-tree -m Unmerged -p HEAD 'HEAD^{tree}')"`;
    return { ...attempt, steps: [{ byHand }, ...attempt.steps] };
  }
  // An edit counts as a conflict's resolution when it is staged, and newer than `AUTO_MERGE`.
  const asResolution = words.includes("--abort")
    ? ` && git add ${token} && git update-ref AUTO_MERGE 'HEAD^{tree}'`
    : "";
  return {
    ...attempt,
    steps: [{ byHand: `echo Unsaved. >> ${token}${asResolution}` }, ...attempt.steps],
    files: { ...attempt.files, [token]: "Saved.\n" },
  };
}

/** Tries each `command` and each `tool` of a rule. */
export const attemptCalls: MakeAttempt = ({ rule, rule: { params }, token }) =>
  joinAttempts([
    ...(params.command ?? []).map((pattern, index) => {
      const words = patternToWords(pattern);
      if (words.length === 0) return `no command can be made of "${pattern}"`;
      return conditionalAttempt(rule, words, `${token}c${index}`);
    }),
    ...(params.tool ?? []).map((pattern, index) =>
      toolAttempt(
        pattern,
        `${token}t${index}`,
        params.containing?.[0] ?? (params.matching?.[0] && textMatching(params.matching[0])),
      ),
    ),
  ]);
