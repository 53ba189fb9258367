import type { KindId } from "../model/ids.ts";
import { KIND_IDS } from "../model/ids.ts";
import type { Rule } from "../model/policy.ts";
import type { ToolClass } from "../model/tool-call.ts";
import { ruleTimeout } from "./gate/run-checks.ts";
import { ENFORCED_PARAMETERS, type Kind } from "./kind.ts";
import * as kindList from "./kind-list.ts";
import type { Role } from "./role.ts";

export const KINDS: Record<KindId, Kind> = kindList;

/** Every kind, in the order of `KIND_IDS`. */
export const ALL_KINDS = KIND_IDS.map((id) => KINDS[id]);

type HasKind = Pick<Rule, "kind">;

export function ruleRole({ kind }: HasKind): Role {
  return KINDS[kind].role;
}

/** The rules whose kind acts at this point, each with its role. */
export function rulesActing<Acts extends Role["acts"]>(
  acts: Acts,
  rules: Rule[],
): { rule: Rule; role: Extract<Role, { acts: Acts }> }[] {
  const actsAtPoint = (role: Role): role is Extract<Role, { acts: Acts }> => role.acts === acts;
  return rules.flatMap((rule) => {
    const role = ruleRole(rule);
    return actsAtPoint(role) ? [{ rule, role }] : [];
  });
}

/** Whether a rule judges what the agent does. Other rules only add text to the model's context. */
export function judgesAgent(rule: HasKind): boolean {
  const { acts } = ruleRole(rule);
  return acts !== "in-view" && acts !== "with-report";
}

/** A kind's own parameters, and those that it shares with other kinds. */
export function allParameters({ id, parameters }: Kind): Kind["parameters"] {
  return judgesAgent({ kind: id }) ? { ...parameters, ...ENFORCED_PARAMETERS } : parameters;
}

/** The classes of tool whose input a rule looks at. It sees those that `tool:` names as well. */
export function watchedTools(rule: Rule): ToolClass[] {
  const { watches } = ruleRole(rule);
  return typeof watches === "function" ? watches(rule) : watches;
}

/** How long a rule may take, or 0 for a quick one. */
export function deadlineSeconds(rule: Rule): number {
  return ruleTimeout(rule) ?? ruleRole(rule).deadlineSeconds;
}

/** Time on top of the rules' own deadlines. It is generous because a timeout may fail open. */
const SPARE_SECONDS = 30;

/** A JavaScript timer that is set for over 2^31 milliseconds fires at once. */
const MAX_TIMER_SECONDS = 2_000_000;

/** The timeout that a hook needs in order to outlast all these rules. */
export function hookTimeoutSeconds(rules: Rule[]): number {
  const seconds = rules.reduce((sum, rule) => sum + deadlineSeconds(rule), SPARE_SECONDS);
  return Math.min(seconds, MAX_TIMER_SECONDS);
}
