import type { Rule } from "../policy/policy.ts";
import { LimitError } from "../shell/limits.ts";
import type { ToolCall } from "./call.ts";
import { deadlineSeconds } from "./deadline.ts";
import { DECISIONS } from "./decisions.ts";
import { type Subject, subjectOf } from "./subject.ts";
import { cannotTell, type Finding, type Judgement, judgementOf, type Verdict } from "./verdict.ts";
import type { World } from "./world.ts";

/** An enforcing rule that cannot be judged refuses. An observing one lets go. */
function findingOfError(error: unknown, rule: Rule): Finding {
  const why = error instanceof Error ? error.message : String(error);
  if (rule.mode === "observe") return cannotTell(why);
  const instead =
    error instanceof LimitError
      ? "do it in smaller, plainer steps."
      : "tell the person. `abp-recipes install` repairs the gate, and starting the CLI with ABP_OFF=1 turns it off.";
  return { outcome: "refuse", reason: `The call could not be judged: ${why}.`, instead };
}

const isSlow = (rule: Rule): boolean => deadlineSeconds(rule) > 0;
const looksAtFiles = ({ kind }: Rule): boolean => kind.startsWith("protect-");

/** The quick rules' verdicts, and unless one refuses, the slow ones'. A broken rule ends the work. */
async function verdictsOf(gates: Rule[], subject: Subject, world: World): Promise<Verdict[]> {
  const findings = new Map<Rule, Finding>();
  let refused = false;
  let ended = false;

  async function judgeInTurn(rules: Rule[]): Promise<void> {
    for (const rule of rules) {
      if (ended || (refused && isSlow(rule))) return;
      let broke = false;
      const finding = await DECISIONS[rule.kind]?.(rule, subject, world).catch((error: unknown) => {
        broke = true;
        return findingOfError(error, rule);
      });
      if (finding && !ended) findings.set(rule, finding);
      refused ||= finding?.outcome === "refuse" && rule.mode !== "observe";
      ended ||= broke && refused;
    }
  }

  const quick = gates.filter((rule) => !isSlow(rule));
  const slow = gates.filter(isSlow);
  // Rules that look at files go side by side, because a mod waits for the CLI at each look.
  const lanes = quick.filter(looksAtFiles).map((rule) => [rule]);
  await Promise.all([...lanes, quick.filter((rule) => !looksAtFiles(rule))].map(judgeInTurn));
  await judgeInTurn(slow);
  return [...quick, ...slow].flatMap((rule) => {
    const finding = findings.get(rule);
    return finding ? [{ ...finding, rule }] : [];
  });
}

/** Judges a call by every rule that is a gate. It parses the call once, and never throws. */
export async function judgeCall(rules: Rule[], call: ToolCall, world: World): Promise<Judgement> {
  const gates = rules.filter((rule) => DECISIONS[rule.kind]);
  let subject: Subject;
  try {
    subject = subjectOf(call, world);
  } catch (error) {
    const judges = gates.filter(({ params }) => params.command || !params.tool);
    const rule = judges.find(({ mode }) => mode !== "observe") ?? judges[0];
    if (rule) return judgementOf([{ ...findingOfError(error, rule), rule }]);
    subject = subjectOf({ ...call, actions: [] }, world);
  }
  return judgementOf(await verdictsOf(gates, subject, world));
}
