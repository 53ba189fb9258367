import type { KindId } from "./ids.ts";
import type { Barrier } from "./vocabulary.ts";

/** What a rule does about a breach: stops it, puts it to a person, or only counts it. */
export const MODES = ["enforce", "ask", "observe"] as const;

/** What a policy says holds a rule outside abp-recipes. We report it, and cannot check it. */
export interface Enforcer {
  name: string;
  barrier: Barrier;
  /** Whether it only records a breach. */
  observes: boolean;
}

export interface Rule {
  /** The rule's `id`, or else its position in the file, from "1". */
  id: string;
  /** The author's words, on one line, without the key bullets. */
  text: string;
  line: number;
  /** `keep-in-view` for a rule that names no kind. */
  kind: KindId;
  /** The kind's parameters. Every value is a list, because a key may repeat. */
  params: Record<string, string[]>;
  mode: (typeof MODES)[number];
  /** The weakest barrier that the rule accepts. */
  barrier?: Barrier;
  /** The recipe that must be used for this rule. */
  recipe?: string;
  /** A pointer to the rule's details. */
  see?: string;
  enforcer?: Enforcer;
}

export interface Policy {
  /** As written: "0.10" stays "0.10". */
  version: string | null;
  /** The first six hex digits of the SHA-256 of the file's bytes. */
  hash: string;
  /** The whole file, decoded. */
  text: string;
  style: "full" | "index";
  /** The file whose first lines give the current task, for `style: index`. */
  note?: string;
  rules: Rule[];
  /** The first lines of the tables that look like rules and are not read as any. */
  unreadTables?: number[];
}
