import type { Rule } from "../../model/policy.ts";
import { InputError } from "../../system/errors.ts";
import { parsePolicy } from "../parse.ts";
import { type NewRule, policyText } from "./write-policy.ts";

/** A new rule as a policy would read it back. Throws if it would be refused or misread. */
export function readBack(rule: NewRule): Rule {
  const [read, ...others] = parsePolicy(policyText([rule]), { file: "ABP.md", hash: "" }).rules;
  const keys = (each: NewRule): string =>
    [each.kind, each.mode, ...Object.keys(each.params).sort()].join();
  if (read && others.length === 0 && keys(read) === keys(rule)) return read;
  throw new InputError("A policy would not read it back as it is given.");
}

/** Why a policy cannot hold a new rule, if it cannot. */
export function findFault(rule: NewRule): string | undefined {
  try {
    readBack(rule);
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message.replace(/^ABP\.md(:\d+)?: /, "");
    throw error;
  }
}
