import type { KindId } from "../model/ids.ts";
import type { Rule } from "../model/policy.ts";
import type { ToolClass } from "../model/tool-call.ts";
import type { Role } from "./role.ts";

export interface Parameter {
  /** How the policy parser validates a value. */
  type:
    | "command"
    | "script"
    | "tool"
    | "glob"
    | "path"
    | "branch"
    | "pattern"
    | "count"
    | "duration"
    | "yes-no"
    | "example"
    | "phrase"
    | "text";
  summary: string;
  /** The only values that it takes. */
  choices?: string[];
  required?: true;
  /** The key may appear more than once in a rule. */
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

/** What a kind with those parameters watches. */
export const shellIfCommand = ({ params }: Rule): ToolClass[] => (params.command ? ["shell"] : []);

/** The parameters of every kind that judges what the agent does. */
export const ENFORCED_PARAMETERS: Record<string, Parameter> = {
  instead: { type: "text", summary: "What the refusal tells the agent to do.", repeats: true },
  blocks: { type: "example", summary: "A shell command that the rule stops.", repeats: true },
  allows: { type: "example", summary: "A shell command that it lets run.", repeats: true },
};

/** What a rule kind needs and promises. Its exam is listed separately, in `exams.ts`. */
export interface Kind {
  id: KindId;
  promise: string;
  parameters: Record<string, Parameter>;
  /** A rule must give at least one of these parameters. */
  needsOneOf?: string[];
  role: Role;
  /** Shown in docs and on the site, and used to fill a recipe's config when there is no policy. */
  example: { text: string; params: Record<string, string[]> };
}
