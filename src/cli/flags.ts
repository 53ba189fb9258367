import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Command } from "commander";
import { InputError, unknownName } from "../errors.ts";
import type { Platform } from "../platforms/platform.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import type { Target } from "../resolver/resolution.ts";
import { projectRootOf } from "../system/project-root.ts";
import { CONSENT_COSTS, type ConsentCost, SCOPES, type Scope } from "../vocabulary.ts";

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

function parseAllow(value: string, earlier: ConsentCost[] = []): ConsentCost[] {
  const names = value.split(",").map((name) => name.trim());
  return [...earlier, ...names.map(oneOf("cost to allow", CONSENT_COSTS))];
}

const ADDERS = {
  versions: (command: Command) => {
    for (const { flag, name } of Object.values(PLATFORMS)) {
      command.option(`--${flag} <version>`, `${name}: a version, a range or "latest"`);
    }
  },
  policy: (command: Command) => command.option("--policy <file>", "the policy (ABP.md)"),
  scope: (command: Command) =>
    command.option("--scope <scope>", "project (default), user or managed", oneOf("scope", SCOPES)),
  allow: (command: Command) =>
    command.option("--allow <costs>", `consent to: ${CONSENT_COSTS.join(", ")}`, parseAllow),
  json: (command: Command) => command.option("--json", "print one JSON object"),
};

/** Adds some of the shared flags to a command. */
export function withFlags(command: Command, ...names: (keyof typeof ADDERS)[]): Command {
  for (const name of names) ADDERS[name](command);
  return command;
}

type Versions = { platform: Platform; version: string }[];

/** The platforms whose version was named by a flag. */
export function namedVersions(flags: SharedFlags): Versions {
  return Object.values(PLATFORMS).flatMap((platform) => {
    const version = flags[platform.flag];
    return typeof version === "string" ? [{ platform, version }] : [];
  });
}

/** The platforms whose CLI is on PATH. */
export async function detectedVersions(): Promise<Versions> {
  const { detectVersion } = await import("../platforms/detect.ts");
  return Object.values(PLATFORMS).flatMap((platform) => {
    const version = detectVersion(platform);
    return version ? [{ platform, version }] : [];
  });
}

/** The targets that the flags name or, with none named, the CLIs that are installed. */
export async function targetsOf(flags: SharedFlags): Promise<Target[]> {
  const named = namedVersions(flags);
  const found = named.length > 0 ? named : await detectedVersions();
  if (found.length === 0) {
    const programs = Object.values(PLATFORMS).map(({ program }) => program);
    throw new InputError(
      `No agent CLI is on PATH (${programs.join(", ")}). Name a version, such as --claude latest.`,
    );
  }
  const { scope, allow } = flags;
  return found.map(({ platform, version }) => ({ platform: platform.id, version, scope, allow }));
}

/** The absolute path of `--policy`, or of the project's `ABP.md`. */
export function policyFileOf(flags: SharedFlags): string {
  return flags.policy === undefined
    ? join(projectRootOf(process.cwd()), "ABP.md")
    : resolve(flags.policy);
}

/** Whether a policy was named or is in the project. */
export function hasPolicy(flags: SharedFlags): boolean {
  return flags.policy !== undefined || existsSync(policyFileOf(flags));
}
