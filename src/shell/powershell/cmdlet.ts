import type { Equivalent } from "../builtin.ts";
import type { Bound, Signature } from "./parameters.ts";
import type { State } from "./state.ts";

/** One call of a cmdlet. */
export interface Use extends Bound {
  /** What the pipeline hands it. */
  input: string[];
  state: State;
  has(parameter: string): boolean;
  /** The first of these parameters that is given. */
  get(...parameters: string[]): string[];
}

/** What a cmdlet does, as the POSIX command that does the same. */
export interface Meaning extends Equivalent {
  /** The values that it puts out. They are unknown if this is absent. */
  values?: string[];
  /** Follows the code that it runs, and returns what that puts out. */
  runs?(state: State): string[];
}

export interface Cmdlet extends Signature {
  /** Separated by spaces. */
  aliases?: string;
  means(use: Use): Meaning;
}

/** By name, in lower case. */
export type Cmdlets = Record<string, Cmdlet>;
