import type { Rule } from "../../model/policy.ts";
import type { ToolCall } from "../../model/tool-call.ts";
import { LimitError } from "../../shell/limits.ts";
import type { Place } from "../../shell/line.ts";
import { checksRunBy, matchRule } from "./matching.ts";
import { parseCall } from "./parsed-call.ts";

/** `match`: what a rule's `command` or `tool` names. `check`: its `run`. */
export type Step = "match" | "check";

/** Parses a call once, with no I/O, and then lists for any rule the steps that it takes, in order. */
export function ruleStepsInCall(
  call: ToolCall,
  folders: Omit<Place, "cwd">,
): (rule: Rule) => Step[] {
  try {
    const subject = parseCall(call, folders);
    return (rule) => {
      const { commands, named } = matchRule(rule, subject);
      if (named && commands.length === 0) return ["match"];
      const checks = checksRunBy(rule, subject);
      return subject.line.commands.flatMap((command): Step[] => {
        if (checks.includes(command)) return ["check"];
        return commands.includes(command) ? ["match"] : [];
      });
    };
  } catch (error) {
    if (error instanceof LimitError) return () => [];
    throw error;
  }
}
