import type { Rule } from "../../model/policy.ts";
import type { ToolCall } from "../../model/tool-call.ts";
import { LimitError } from "../../shell/limits.ts";
import type { ShellContext } from "../../shell/line.ts";
import { findCheckCommands, matchRule } from "./matching.ts";
import { parseCall } from "./parsed-call.ts";

/**
 * `match`: a command or tool that the rule names. `check`: a command that runs the rule's `run`.
 */
export type Step = "match" | "check";

/**
 * Parses a call once, with no I/O. The returned function lists a rule's steps in that call, in
 * order.
 */
export function ruleStepsInCall(
  call: ToolCall,
  folders: Omit<ShellContext, "cwd">,
): (rule: Rule) => Step[] {
  try {
    const parsed = parseCall(call, folders);
    return (rule) => {
      const { commands, named } = matchRule(rule, parsed);
      if (named && commands.length === 0) return ["match"];
      const checks = findCheckCommands(rule, parsed);
      return parsed.line.commands.flatMap((command): Step[] => {
        if (checks.includes(command)) return ["check"];
        return commands.includes(command) ? ["match"] : [];
      });
    };
  } catch (error) {
    if (error instanceof LimitError) return () => [];
    throw error;
  }
}
