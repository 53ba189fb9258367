import {
  combineVerdicts,
  type Judgement,
  stopsCall,
  toVerdict,
  type Verdict,
} from "../../kinds/gate/verdict.ts";
import type { Rule } from "../../model/policy.ts";
import { shellQuote } from "../../system/shell-quote.ts";
import type { HookContext } from "../hook-context.ts";
import { findAllowances, takeAllowances } from "./allowances.ts";

/**
 * Judges by `rules`, and lets the call past those that a person has allowed. An allowance is used only
 * if the call then runs or is put to the person.
 */
export async function judgeWithAllowances(
  rules: Rule[],
  { compiled, projectRoot, caller }: HookContext,
  judge: (rules: Rule[]) => Promise<Verdict[]>,
): Promise<Verdict[]> {
  const installed = compiled.policy.rules.filter(({ mode }) => mode !== "observe");
  const allowances = findAllowances(installed, compiled.scope, projectRoot);
  if (allowances.size === 0) return judge(rules);

  // As observers, the allowed rules do not keep the other rules' checks from running.
  const originals = new Map<Rule, Rule>();
  const relaxed = rules.map((rule) => {
    if (!allowances.has(rule.id)) return rule;
    const observer: Rule = { ...rule, mode: "observe" };
    originals.set(observer, rule);
    return observer;
  });
  const verdicts = await judge(relaxed);
  const needed = verdicts.filter((verdict) => originals.has(verdict.rule) && stopsCall(verdict));
  if (combineVerdicts(verdicts).outcome === "refuse")
    return verdicts.filter((each) => !needed.includes(each));

  if (needed.length > 0) await caller.requireOwnProcess();
  const isTaken = takeAllowances(needed.flatMap(({ rule }) => allowances.get(rule.id) ?? []));
  return verdicts.map((verdict): Verdict => {
    const rule = originals.get(verdict.rule);
    if (!rule) return verdict;
    return isTaken && stopsCall(verdict)
      ? { ...verdict, rule, outcome: "allowed" }
      : toVerdict(verdict, rule);
  });
}

/** Uses a rule's allowance, for a breach that is seen only after a call or a turn. False if it has none. */
export async function takeAllowanceOf(
  rule: Rule,
  { compiled, projectRoot, caller }: HookContext,
): Promise<boolean> {
  const allowances = [...findAllowances([rule], compiled.scope, projectRoot).values()];
  if (allowances.length === 0) return false;
  await caller.requireOwnProcess();
  return takeAllowances(allowances);
}

/** A refusal, with the way for a person to let the call through. */
export function withAllowHint(
  { message, verdicts }: Judgement,
  { compiled: { scope } }: HookContext,
): string {
  const refusing = verdicts.filter(
    ({ outcome, rule }) => outcome === "refuse" && rule.mode !== "observe",
  );
  if (scope === "managed" || refusing.length === 0) return message;
  const flag = scope === "project" ? "" : ` --scope ${scope}`;
  const commands = refusing.map(({ rule }) => `abp-recipes allow ${shellQuote(rule.id)}${flag}`);
  return `${message}\nThe person, and only they, can let this through once from their own terminal: ${commands.join(" && ")}`;
}
