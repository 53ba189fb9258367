import { forEachChild, parse, type SyntaxNode } from "unbash";
import type { Job } from "../exchange.ts";
import type { Handler } from "../hook-context.ts";

function commandsIn(node: SyntaxNode, found: string[][] = []): string[][] {
  if (node.type === "Command" && node.name) {
    found.push(
      [node.name, ...node.args].map((arg) => (arg.type === "Word" ? arg.value : arg.text)),
    );
  }
  forEachChild(node, (child) => commandsIn(child, found));
  return found;
}

const tool: Handler = ({ input, rules }) => {
  const commands = (input.call?.actions ?? []).flatMap((action) =>
    action.type === "shell" ? commandsIn(parse(action.command)) : [],
  );
  const matches = (pattern: string): boolean => {
    const [program, ...words] = pattern.split(" ");
    return commands.some((argv) => argv[0] === program && words.every((w) => argv.includes(w)));
  };
  const broken = rules.find(
    (rule) =>
      rule.kind === "forbid-command" &&
      rule.mode === "enforce" &&
      rule.params.command?.some(matches),
  );
  return broken ? { refuse: `Refused by rule ${broken.id} of ABP.md: ${broken.text}` } : {};
};

export const handlers: Partial<Record<Job, Handler>> = { tool };
