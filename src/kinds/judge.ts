import { resolve } from "pathe";
import type { Rule } from "../model/policy.ts";
import type { ToolCall } from "../model/tool-call.ts";
import { LimitError } from "../shell/limits.ts";
import { type ParsedCall, parseCall } from "./gate/parsed-call.ts";
import {
  cannotTell,
  combineVerdicts,
  type Judgement,
  type Ruling,
  toVerdict,
  type Verdict,
} from "./gate/verdict.ts";
import type { World } from "./gate/world.ts";
import { deadlineSeconds, rulesActing, watchedTools } from "./kinds.ts";
import type { GateRole } from "./role.ts";
import { selectRules } from "./select-rules.ts";

class InputShapeError extends Error {}

function remedyFor(error: unknown): string {
  if (error instanceof LimitError) return "do it in smaller, plainer steps.";
  if (error instanceof InputShapeError)
    return "give the tool all its arguments, or use another tool. If that fails too, tell the person.";
  return "tell the person. `abp-recipes install` repairs the gate, and starting the CLI with ABP_OFF=1 turns it off.";
}

/**
 * The ruling when a call cannot be judged: an enforcing rule refuses it, and an observing rule
 * allows it.
 */
function errorToRuling(error: unknown, rule: Rule): Ruling {
  const why = error instanceof Error ? error.message : String(error);
  if (rule.mode === "observe") return cannotTell(why);
  const reason = `The call could not be judged: ${why}.`;
  return { outcome: "refuse", reason, instead: remedyFor(error), isProcedural: true };
}

interface Gate {
  rule: Rule;
  role: GateRole;
}

const isSlow = ({ rule }: Gate): boolean => deadlineSeconds(rule) > 0;

/**
 * Judges by the quick rules and then, unless one of them refuses, by the slow ones. Stops as soon
 * as an enforcing rule cannot be judged.
 */
async function collectVerdicts(
  gates: Gate[],
  parsed: ParsedCall,
  world: World,
): Promise<Verdict[]> {
  const rulings = new Map<Rule, Ruling>();
  let refused = false;
  let ended = false;
  async function judgeInOrder(queue: Gate[]): Promise<void> {
    for (const gate of queue) {
      if (ended || (refused && isSlow(gate))) return;
      const { rule, role } = gate;
      let threw = false;
      const ruling = await role.decide(rule, parsed, world).catch((error: unknown) => {
        threw = true;
        return errorToRuling(error, rule);
      });
      if (ruling && !ended) rulings.set(rule, ruling);
      refused ||= ruling?.outcome === "refuse" && rule.mode === "enforce";
      ended ||= threw && refused;
    }
  }

  const quick = gates.filter((gate) => !isSlow(gate));
  const slow = gates.filter(isSlow);
  // In the mod each disk access is a round trip to the CLI, so the rules that it supports run
  // concurrently.
  const concurrent = quick.filter(({ role }) => !role.needsProcess).map((gate) => [gate]);
  await Promise.all(
    [...concurrent, quick.filter(({ role }) => role.needsProcess)].map(judgeInOrder),
  );
  await judgeInOrder(slow);
  return [...quick, ...slow].flatMap(({ rule }) => {
    const ruling = rulings.get(rule);
    return ruling ? [toVerdict(ruling, rule)] : [];
  });
}

/** The rules that look at what a call does, and not only at its tool's name. */
const readsInput = ({ rule }: Gate): boolean => watchedTools(rule).length > 0;

/**
 * Judges a call whose input cannot be read. One of the `affected` rules says so, an enforcing one if
 * there is any. Unless it refuses, the rules that name the tool still judge the call.
 */
async function judgeUnreadable(
  error: unknown,
  affected: Gate[],
  gates: Gate[],
  call: ToolCall,
  world: World,
): Promise<Judgement> {
  const { rule } = affected.find(({ rule }) => rule.mode !== "observe") ?? affected[0] ?? {};
  const verdicts = rule ? [toVerdict(errorToRuling(error, rule), rule)] : [];
  if (rule && rule.mode !== "observe") return combineVerdicts(verdicts);
  const byName = gates.filter(({ rule }) => rule.params.tool);
  const parsed = parseCall({ ...call, actions: [] }, world);
  return combineVerdicts([...verdicts, ...(await collectVerdicts(byName, parsed, world))]);
}

async function judgeInFolder(rules: Rule[], call: ToolCall, world: World): Promise<Judgement> {
  const gatesOf = (some: Rule[]): Gate[] => rulesActing("before-call", some);
  if (call.unreadable) {
    const { toolClass, why } = call.unreadable;
    const gates = gatesOf(rules);
    const affected = gates.filter(({ rule }) => watchedTools(rule).includes(toolClass));
    return judgeUnreadable(new InputShapeError(why), affected, gates, call, world);
  }
  let parsed: ParsedCall;
  try {
    parsed = parseCall(call, world);
  } catch (error) {
    const gates = gatesOf(rules);
    return judgeUnreadable(error, gates.filter(readsInput), gates, call, world);
  }
  const concerned = await selectRules(rules, parsed, world);
  return combineVerdicts(await collectVerdicts(gatesOf(concerned), parsed, world));
}

/**
 * Judges a call by every rule that is a gate, and never throws. A call that may run in several folders
 * gets the strictest judgement.
 */
export async function judgeCall(rules: Rule[], call: ToolCall, world: World): Promise<Judgement> {
  let strictest = await judgeInFolder(rules, call, world);
  for (const cwd of new Set(call.otherCwds?.map((each) => resolve(world.projectRoot, each)))) {
    if (cwd === call.cwd || strictest.outcome === "refuse") continue;
    const judgement = await judgeInFolder(rules, { ...call, cwd }, world);
    if (judgement.outcome !== "allow") strictest = judgement;
  }
  return strictest;
}
