import type { Code } from "./codes.ts";

/** Most serious first. Only an error fails the run. */
export const SEVERITIES = ["error", "warning", "note"] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface Location {
  /** Absolute. */
  file: string;
  line: number;
}

export interface Finding<C extends Code = Code> extends Location {
  code: C;
  severity: Severity;
  /** What is wrong, and what follows from it on this version. */
  message: string;
  fix: string;
}

export function finding<C extends Code>(
  code: C,
  severity: Severity,
  { file, line }: Location,
  message: string,
  fix: string,
): Finding<C> {
  return { code, severity, file, line, message, fix };
}
