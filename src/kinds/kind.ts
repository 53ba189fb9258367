export const KIND_IDS = [
  "keep-in-view",
  "canary",
  "forbid-command",
  "ask-first",
  "protect-branch",
  "protect-path",
  "protect-secret",
  "forbid-content",
  "check-before",
  "check-before-done",
  "write-first",
  "second-reader",
  "protect-policy",
] as const;
export type KindId = (typeof KIND_IDS)[number];

/** What a tool does, whatever a platform calls it. */
export type ToolClass = "shell" | "write" | "read" | "search";

export interface Parameter {
  /** How the policy parser validates a value. */
  type: "command" | "script" | "tool" | "glob" | "path" | "pattern" | "count" | "text";
  summary: string;
  required?: true;
  /** The key may stand more than once in a rule. */
  repeats?: true;
}

/** The parameters of the kinds that apply to a named call. */
export const COMMAND_OR_TOOL: Record<string, Parameter> = {
  command: { type: "command", summary: "The command that this applies to.", repeats: true },
  tool: {
    type: "tool",
    summary: "The tool that this applies to. `*` matches any text.",
    repeats: true,
  },
};

/** What a rule kind needs and promises. Its decision and its checks are in files beside it. */
export interface Kind {
  id: KindId;
  promise: string;
  parameters: Record<string, Parameter>;
  /** A rule must give at least one of these parameters. */
  needsOneOf?: string[];
  /** The tools that a gate must see. A rule with `tool:` adds those it names. */
  watches: ToolClass[];
  /** Shown in docs and on the site, and used to fill a recipe's config when there is no policy. */
  example: { text: string; params: Record<string, string[]> };
}
