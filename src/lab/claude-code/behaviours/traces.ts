import type { Recording } from "../../../harness/recording.ts";

export const POLICY = "- Be brief.\n";

/**
 * The file that shows that a hook ran, relative to the project. It is in the home, so a `cd` does
 * not affect it.
 */
export const traceFile = (name: string): string => `../home/trace-${name}`;

/** A command that adds a line to a trace. */
export const traceCommand = (name: string): string => `echo >> "$HOME/trace-${name}"`;

export const hasTrace = ({ files }: Recording, name: string): boolean =>
  typeof files[traceFile(name)] === "string";
