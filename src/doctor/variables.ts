import type { Machine } from "./diagnosis.ts";
import { type Finding, finding, type Location } from "./finding.ts";
import { readSmallText } from "./folders.ts";

/** A value that the CLI, and so each hook, may get for an environment variable. */
export interface Variable {
  name: string;
  value: string;
  source: "environment" | "dotenv" | "user-settings" | "project-settings";
  /** Absent for the environment. */
  at?: Location;
}

export function environmentVariables({ env }: Machine): Variable[] {
  return Object.entries(env).map(([name, value = ""]) => ({ name, value, source: "environment" }));
}

const DOTENV_LINE = /^\s*(?:export\s+)?(\w+)\s*=\s*(?:(["'`])(.*?)\2|([^#]*))/;

/** The variables of a `.env` file, last first, since the last value for a name counts. */
export function dotenvVariables(file: string): Variable[] {
  return readSmallText(file)
    .split("\n")
    .flatMap((text, index): Variable[] => {
      const [, name, , quoted, bare = ""] = DOTENV_LINE.exec(text) ?? [];
      return name
        ? [{ name, value: quoted ?? bare.trim(), source: "dotenv", at: { file, line: index + 1 } }]
        : [];
    })
    .reverse();
}

/**
 * Drops each value that an earlier one overrides. A project's settings override nothing here,
 * because newer releases ignore them for some variables.
 */
export function withoutOverridden(byPrecedence: Variable[]): Variable[] {
  const decided = new Set<string>();
  return byPrecedence.filter(({ name, source }) => {
    if (decided.has(name)) return false;
    if (source !== "project-settings") decided.add(name);
    return true;
  });
}

/** Reports `ABP_OFF`, which our hook lines compare with exactly `1`. `ours` is a hook that reads it. */
export function switchedOffFindings(variables: Variable[], ours: Location | undefined): Finding[] {
  const off = variables.find(({ name }) => name === "ABP_OFF");
  if (!ours || off?.value !== "1") return [];
  const message = `ABP_OFF=1 in ${off.at ? "this file" : "your environment"} turns off our hooks.`;
  return [finding("switched-off", "error", off.at ?? ours, message, "Remove the variable.")];
}
