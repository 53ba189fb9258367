import type { Rule } from "../model/policy.ts";
import type { ToolCall } from "../model/tool-call.ts";
import { LimitError } from "../shell/limits.ts";
import { type ParsedCall, parseCall } from "./gate/parsed-call.ts";
import {
  cannotTell,
  combineVerdicts,
  type Judgement,
  type Ruling,
  type Verdict,
} from "./gate/verdict.ts";
import type { World } from "./gate/world.ts";
import { deadlineSeconds, rulesActing } from "./kinds.ts";
import type { GateRole } from "./role.ts";

/** An enforcing rule that cannot be judged refuses. An observing one lets go. */
function findingOfError(error: unknown, rule: Rule): Ruling {
  const why = error instanceof Error ? error.message : String(error);
  if (rule.mode === "observe") return cannotTell(why);
  const instead =
    error instanceof LimitError
      ? "do it in smaller, plainer steps."
      : "tell the person. `abp-recipes install` repairs the gate, and starting the CLI with ABP_OFF=1 turns it off.";
  return { outcome: "refuse", reason: `The call could not be judged: ${why}.`, instead };
}

interface Gate {
  rule: Rule;
  role: GateRole;
}

const isSlow = ({ rule }: Gate): boolean => deadlineSeconds(rule) > 0;

/**
 * The verdicts of the quick rules and, unless one of them refuses, of the slow ones. An enforcing
 * rule that cannot be judged ends the work.
 */
async function verdictsOf(gates: Gate[], subject: ParsedCall, world: World): Promise<Verdict[]> {
  const findings = new Map<Rule, Ruling>();
  let refused = false;
  let ended = false;
  async function judgeInTurn(queue: Gate[]): Promise<void> {
    for (const gate of queue) {
      if (ended || (refused && isSlow(gate))) return;
      const { rule, role } = gate;
      let threw = false;
      const finding = await role.decide(rule, subject, world).catch((error: unknown) => {
        threw = true;
        return findingOfError(error, rule);
      });
      if (finding && !ended) findings.set(rule, finding);
      refused ||= finding?.outcome === "refuse" && rule.mode !== "observe";
      ended ||= threw && refused;
    }
  }

  const quick = gates.filter((gate) => !isSlow(gate));
  const slow = gates.filter(isSlow);
  // The mod waits for the CLI at each look at the disk, so the rules that it can carry run concurrently.
  const concurrent = quick.filter(({ role }) => !role.needsProcess).map((gate) => [gate]);
  await Promise.all(
    [...concurrent, quick.filter(({ role }) => role.needsProcess)].map(judgeInTurn),
  );
  await judgeInTurn(slow);
  return [...quick, ...slow].flatMap(({ rule }) => {
    const finding = findings.get(rule);
    return finding ? [{ ...finding, rule }] : [];
  });
}

/** Judges a call by every rule that is a gate. It parses the call once, and never throws. */
export async function judgeCall(rules: Rule[], call: ToolCall, world: World): Promise<Judgement> {
  const gates = rulesActing("before-call", rules);
  let subject: ParsedCall;
  try {
    subject = parseCall(call, world);
  } catch (error) {
    const judges = gates
      .map(({ rule }) => rule)
      .filter(({ params }) => params.command || !params.tool);
    const rule = judges.find(({ mode }) => mode !== "observe") ?? judges[0];
    if (rule) return combineVerdicts([{ ...findingOfError(error, rule), rule }]);
    subject = parseCall({ ...call, actions: [] }, world);
  }
  return combineVerdicts(await verdictsOf(gates, subject, world));
}
