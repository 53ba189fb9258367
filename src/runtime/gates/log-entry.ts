import type { PlatformId } from "../../model/ids.ts";
import type { Rule } from "../../model/policy.ts";
import type { ToolCall } from "../../model/tool-call.ts";
import type { Scope } from "../../model/vocabulary.ts";
import { checksum } from "../../system/checksum.ts";

/** What a rule did about a call, where a person may want to see that call. */
export const INTERVENTIONS = ["refused", "asked", "observed", "reported", "allowed"] as const;
export type Intervention = (typeof INTERVENTIONS)[number];

export const COUNTERS = [...INTERVENTIONS, "unknown", "met"] as const;
export type Counter = (typeof COUNTERS)[number];

/** A person's `allow`, and its withdrawal. */
export const ALLOWANCE_EVENTS = ["granted", "withdrawn"] as const;
export type AllowanceEvent = (typeof ALLOWANCE_EVENTS)[number];

export type RuleIds = Partial<Record<Counter | AllowanceEvent, string[]>>;

/** A line of the log. It holds no command, path in the project or file content, since those may be secret. */
export interface LogEntry extends RuleIds {
  schema: 1;
  at: string;
  project: string;
  scope?: Scope;
  session?: string;
  tool?: string;
  platform?: PlatformId;
  transcript?: string;
  /** The checksum by which the call is found in the transcript. */
  call?: string;
  /** By id, the checksums by which a rule is still known after its position has changed. */
  rules?: Record<string, string[]>;
}

/** A call as a person would name it: its command, or else its tool and paths. */
export function callText({ tool, actions }: ToolCall): string {
  const commands = actions.flatMap((action) => (action.type === "shell" ? action.command : []));
  const paths = actions.flatMap((action) => (action.type === "shell" ? [] : action.path));
  return commands.length > 0 ? commands.join("\n") : [tool, ...paths].join(" ");
}

export const callChecksum = (call: ToolCall): string => checksum(callText(call));

/** What a rule does, whatever its words and position. */
export const ruleMeaning = ({ kind, params }: Rule): string =>
  checksum(JSON.stringify([kind, params]));

/** Either may stay the same through an edit. */
export const ruleChecksums = (rule: Rule): string[] => [ruleMeaning(rule), checksum(rule.text)];
