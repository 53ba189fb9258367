import type { Command } from "commander";
import { CONSENT_COSTS, type ConsentCost, SCOPES, type Scope } from "../model/vocabulary.ts";
import { addVersionFlags } from "../platforms/version-flags.ts";
import { parseSeconds } from "../system/duration.ts";
import { InputError, unknownName } from "../system/errors.ts";

/** The shared flags, as parsed. A version is under its platform's `flag`. */
export interface SharedFlags {
  [flag: string]: unknown;
  policy?: string;
  scope?: Scope;
  allow?: ConsentCost[];
  json?: true;
}

/** A parser for a flag whose value is one of a few names. */
export function oneOf<Name extends string>(what: string, names: readonly Name[]) {
  return (value: string): Name => {
    const name = names.find((each) => each === value);
    if (!name) throw new InputError(unknownName(what, value, names));
    return name;
  };
}

/** A parser for a flag whose value is a time with its unit. It gives seconds. */
export function durationFlag(flag: string) {
  return (value: string): number => {
    const seconds = parseSeconds(value);
    if (seconds) return seconds;
    throw new InputError(
      `${flag} takes a time with its unit, such as 30m or 7d, and not "${value}".`,
    );
  };
}

function parseAllow(value: string, earlier: ConsentCost[] = []): ConsentCost[] {
  const names = value.split(",").map((name) => name.trim());
  return [...earlier, ...names.map(oneOf("cost to allow", CONSENT_COSTS))];
}

const FLAG_DEFINITIONS = {
  versions: addVersionFlags,
  policy: (command: Command) => command.option("--policy <file>", "the policy (ABP.md)"),
  scope: (command: Command) =>
    command.option("--scope <scope>", "project (default), user or managed", oneOf("scope", SCOPES)),
  allow: (command: Command) =>
    command.option("--allow <costs>", `consent to: ${CONSENT_COSTS.join(", ")}`, parseAllow),
  json: (command: Command) => command.option("--json", "print one JSON object"),
};

/** Adds some of the shared flags to a command. */
export function withFlags(command: Command, ...names: (keyof typeof FLAG_DEFINITIONS)[]): Command {
  for (const name of names) FLAG_DEFINITIONS[name](command);
  return command;
}
