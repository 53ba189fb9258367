import type { Placeholder, PlaceholderContext } from "../placeholder.ts";

/** The rules' parameters in the syntax of Claude Code's own permission rules. */
export function permissionPlaceholders({ rules }: PlaceholderContext): Record<string, Placeholder> {
  const commands = rules.flatMap((rule) => rule.params.command ?? []);
  return { commandRules: commands.map((command) => `Bash(${command}:*)`) };
}
