import { realpathSync } from "node:fs";
import type { Machine } from "../doctor/diagnosis.ts";
import type { Scope } from "../model/vocabulary.ts";
import type { Platform } from "../platforms/platform.ts";
import { findProgram, runProgram } from "../system/programs.ts";
import type { CliSetup } from "./cli-setup.ts";

const OLDEST_NODE = 20;
const NODE_TIME_LIMIT_MS = 10_000;

/** Node options that load no code and write no file. */
const PLAIN_NODE_OPTION =
  /^--(max[-_][\w-]+|stack[-_][\w-]+|dns-result-order|unhandled-rejections|disable-warning|no-[\w-]+|trace-(warnings|deprecation|uncaught)|enable-source-maps|use-[\w-]+|openssl-legacy-provider|tls-m[\w.-]+|experimental-(vm-modules|strip-types|fetch))(=[\w.-]+)?$/;

/** Variables that make a shell or the system's loader run other code, or skip a command. */
const LOADS_CODE =
  /^(SHELLOPTS|BASHOPTS|BASH_ENV|LD_PRELOAD|LD_AUDIT|DYLD_INSERT_LIBRARIES|BASH_FUNC_(node|sh|command|exec|exit|set|cd|test|\[|echo|printf)(%%|\(\)))$/;

/** Variables by which a hook finds its files and its Node. They matter when a file replaces them. */
const FINDS_FILES = /^(PATH|HOME|\w+_PROJECT_DIR)$/;

/** Variables that a managed install's launcher does not depend on. */
const IGNORED_WHEN_MANAGED = /^(NODE_OPTIONS|PATH|HOME)$/;

function couldRunCode({ wrapperVariables }: CliSetup, name: string, value: string): boolean {
  if (name === "NODE_OPTIONS")
    return !value.split(/\s+/).every((option) => !option || PLAIN_NODE_OPTION.test(option));
  return value !== "" && (LOADS_CODE.test(name) || wrapperVariables.includes(name));
}

/** Whether the scratch copy keeps a variable: it bears on the hooks, and can start nothing real. */
export function isKept(
  { config }: Platform,
  setup: CliSetup,
  name: string,
  value: string,
): boolean {
  const bearing = [...config.offVariables, ...setup.switchVariables, "NODE_OPTIONS"];
  return bearing.includes(name) && !couldRunCode(setup, name, value);
}

/** The variables that the scratch CLI starts with. Those in settings files come with the files. */
export function keptEnvironment(platform: Platform, setup: CliSetup): Record<string, string> {
  const kept = setup.variables.filter(
    ({ name, value, source }) =>
      !source.endsWith("-settings") && isKept(platform, setup, name, value),
  );
  return Object.fromEntries(kept.map(({ name, value }) => [name, value]));
}

/** The variables that could affect a hook and are not kept, each with where it is set. */
export function listLeftOutVariables(setup: CliSetup, scope: Scope): string[] {
  return setup.variables
    .filter(({ name }) => scope !== "managed" || !IGNORED_WHEN_MANAGED.test(name))
    .filter(
      ({ name, value, at }) => couldRunCode(setup, name, value) || (at && FINDS_FILES.test(name)),
    )
    .map(({ name, at }) => `${name} in ${at?.file ?? "your environment"}`);
}

/** Why the Node of the scratch copy, which is the one running now, cannot stand in for the one on PATH. */
export function listLeftOutNode({ env }: Machine): string[] {
  const node = findProgram("node");
  if (!node) return ["your PATH, which has no node"];
  if (realpathSync(node) === realpathSync(process.execPath)) return [];
  const options = {
    env: { ...env, NODE_OPTIONS: "" },
    timeout: NODE_TIME_LIMIT_MS,
  } as const;
  const major = Number(
    /^v(\d+)\./.exec(runProgram(node, ["--version"], options).stdout ?? "")?.[1],
  );
  return major >= OLDEST_NODE
    ? []
    : [`your PATH, whose ${node} is not Node ${OLDEST_NODE} or later`];
}
