import type { Command } from "commander";
import { currentLocations } from "../../install/locations.ts";
import { judgesAgent } from "../../kinds/kinds.ts";
import type { Rule } from "../../model/policy.ts";
import type { Scope } from "../../model/vocabulary.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import {
  type Allowance,
  listAllowances,
  removeAllowance,
  storeAllowance,
} from "../../runtime/gates/allowances.ts";
import { logAllowanceEvent } from "../../runtime/gates/log.ts";
import { ruleMeaning } from "../../runtime/gates/log-entry.ts";
import { needsMasking } from "../../runtime/masking/state.ts";
import { InputError, unknownName } from "../../system/errors.ts";
import { print, printJson, wrap } from "../../system/output.ts";
import { stateFolder } from "../../system/user-folders.ts";
import { durationFlag, type SharedFlags, withFlags } from "../flags.ts";
import { projectRoots, readInstalledRules } from "../installed-rules.ts";

interface Flags extends SharedFlags {
  /** In seconds. */
  for?: number;
  list?: true;
  withdraw?: true;
}

/** An allowance that is forgotten must not excuse a call on another day. */
const UNUSED_SECONDS = 3600;
const MAX_SECONDS = 24 * 3600;

function refuseAgentShell(): void {
  for (const { name, shellVariables } of Object.values(PLATFORMS)) {
    const variable = shellVariables.find((each) => process.env[each]);
    if (!variable) continue;
    throw new InputError(
      `Only a person can allow a call, and this is a shell of ${name} (${variable} is set). Run it in your own terminal.`,
    );
  }
}

async function findRule(
  id: string,
  wanted: Scope | undefined,
): Promise<{ rule: Rule; scope: Scope }> {
  const installs = (await readInstalledRules()).filter(({ scope }) => scope === (wanted ?? scope));
  const install = installs.find(({ rules }) =>
    rules.some((rule) => rule.id === id && judgesAgent(rule)),
  );
  const all = installs.flatMap(({ rules }) => rules);
  const rule = (install?.rules ?? all).find((each) => each.id === id);
  if (!rule)
    throw new InputError(
      unknownName(
        "installed rule",
        id,
        all.map((each) => each.id),
      ),
    );
  if (!install || rule.mode === "observe")
    throw new InputError(`Rule ${id} stops nothing, so there is nothing to allow.`);
  if (install.scope === "managed")
    throw new InputError(`Rule ${id} is managed. Only an administrator can change it.`);
  if (!install.logged.has(id)) {
    throw new InputError(
      `Rule ${id} is not enforced by a hook of ours, so it cannot be allowed. Run the command yourself.`,
    );
  }
  return { rule, scope: install.scope };
}

function allowanceText({ rule, scope, once, until }: Allowance): string {
  const time = new Date(until).toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
  return `Rule ${rule}${scope === "project" ? "" : ` (${scope})`} lets ${once ? "one call" : "every call"} through, until ${time}.`;
}

function printAllowances(project: string, { json }: Flags, lines: string[]): void {
  const allowances = listAllowances(project);
  if (json)
    printJson({
      allowances: allowances.map(({ rule, scope, once, until }) => ({ rule, scope, once, until })),
    });
  else
    print(
      ...[
        ...(allowances.length > 0
          ? allowances.map(allowanceText)
          : ["No rule lets a call through."]),
        ...lines,
      ].flatMap((line) => wrap(line)),
    );
}

async function allow(id: string | undefined, flags: Flags): Promise<void> {
  const { project } = currentLocations();
  if (flags.list) return printAllowances(project, flags, []);
  if (id === undefined)
    throw new InputError("Name the rule that the refusal gives: abp-recipes allow 2");
  refuseAgentShell();
  if ((flags.for ?? 0) > MAX_SECONDS)
    throw new InputError("--for is at most 24h. For longer, edit the rule.");

  const { rule, scope } = await findRule(id, flags.scope);
  const earlier = listAllowances(project).filter(
    (each) => each.rule === id && each.scope === scope,
  );
  for (const each of earlier) removeAllowance(each);
  if (flags.withdraw) {
    if (earlier.length > 0) logAllowanceEvent("withdrawn", rule, scope, project);
    return printAllowances(project, flags, []);
  }
  const until = new Date(Date.now() + (flags.for ?? UNUSED_SECONDS) * 1000).toISOString();
  const allowance: Allowance = {
    schema: 1,
    scope,
    rule: id,
    meaning: ruleMeaning(rule),
    roots: projectRoots(project),
    once: !flags.for,
    until,
  };
  if (!storeAllowance(allowance))
    throw new InputError("The allowance cannot be stored here.", { file: stateFolder() });
  logAllowanceEvent("granted", rule, scope, project);
  printAllowances(project, flags, [
    `That is: ${rule.text}`,
    ...(needsMasking(rule) ? ["Where the install masks secrets, their values stay masked."] : []),
    "Next, tell the agent to try again. --withdraw takes this back.",
  ]);
}

export function define(command: Command): void {
  withFlags(command, "scope", "json")
    .argument("[rule]", "the id of the rule, as its refusal gives it")
    .option(
      "--for <time>",
      "let every call through for this long, such as 30m",
      durationFlag("--for"),
    )
    .option("--list", "list what is allowed now")
    .option("--withdraw", "take the rule's allowance back")
    .action(allow);
}
