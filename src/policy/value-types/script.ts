import { parse, type SyntaxNode } from "unbash";
import { isListed } from "../../shell/options.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import type { Reading } from "./reading.ts";

const ALWAYS_PASS = "true : echo printf";
/** These pass on whatever a pipe gives them. */
const FILTERS = "tee tail head cat sort uniq wc tr cut";
/** A script of only these is run for its effect, and hides no check. */
const NOT_CHECKS = `${ALWAYS_PASS} ${FILTERS} exit cd set sleep touch mkdir date pwd env`;
/** With any of these, the status may come from somewhere other than the last command. */
const ENDS_EARLY =
  /\b(?:exit(?! 0\b)|exec|trap|eval|source|pipefail|kill)\b|(?:^|[\s;])\. |\$\{\w+:?\?|\(\) *\{/;
const STOPS_ON_ERROR = /\bset .*(?:-[a-z]*[eu]|errexit|nounset)/;

function canFail(node: SyntaxNode | undefined, passing = ALWAYS_PASS): boolean {
  switch (node?.type) {
    case "Statement":
      return !node.background && canFail(node.command);
    case "Command":
      return !isListed(`${passing} exit`, node.name?.value ?? "=");
    case "Pipeline":
      return node.prefixes.length > 0 || canFail(node.commands.at(-1), `${ALWAYS_PASS} ${FILTERS}`);
    case "AndOr":
      return node.commands
        .map((command) => canFail(command))
        .reduce((left, right, index) =>
          node.operators[index - 1] === "&&" ? left || right : left && right,
        );
    default:
      return true;
  }
}

function holdsCheck(node: SyntaxNode): boolean {
  if (node.type === "Statement") return holdsCheck(node.command);
  if (node.type === "Pipeline" || node.type === "AndOr") return node.commands.some(holdsCheck);
  return node.type === "Command" && !isListed(NOT_CHECKS, node.name?.value ?? ":");
}

/** Reads a check. A bare `true` is plainly meant to pass, but `npm test | tee log` is not. */
export function readScript(script: string): Reading {
  if (script.startsWith("$ ")) return { problem: 'starts with a prompt. Leave out the "$".' };
  if (!/[|;&\n#]/.test(script) || ENDS_EARLY.test(script)) return [script];
  const statements = tryOrUndefined(() => parse(script).commands);
  if (!statements) return [script];
  if (statements.length === 0) return { problem: "has no command." };
  const deciding = STOPS_ON_ERROR.test(script)
    ? statements.filter(
        ({ command }) => command.type !== "Command" || command.name?.value !== "set",
      )
    : statements.slice(-1);
  if (deciding.some((each) => canFail(each)) || !statements.some(holdsCheck)) return [script];
  return {
    problem:
      'passes even when its check fails, since only the last command\'s exit code counts. End it with the check, or join its commands with "&&".',
  };
}
