import type { Pack } from "../../src/model/catalogue-schema.ts";
import type { Policy } from "../../src/model/policy.ts";
import { namesKind } from "../../src/policy/fields.ts";
import { liftRules } from "../../src/policy/init/lift.ts";
import type { Repository } from "../../src/policy/init/repository.ts";
import { policyText } from "../../src/policy/init/write-policy.ts";
import { NEW_POLICY } from "../../src/policy/new-policy.ts";
import { missingPartOfPack } from "../../src/policy/packs.ts";
import { MAX_POLICY_SIZE, parsePolicy } from "../../src/policy/parse.ts";
import { InputError } from "../../src/system/errors.ts";
import { tryOrUndefined } from "../../src/system/try-or-undefined.ts";

/** The policy that comes of a visitor's text and packs. */
export interface PastedPolicy {
  policy: Policy;
  /** What the text was taken for. */
  source: "policy" | "instructions" | "no-rules";
  /** Rules of the text that a policy would misread. */
  leftOut: string[];
}

// The hash identifies a policy in the agent's context. The playground never shows it.
const parse = (text: string): Policy => parsePolicy(text, { file: "ABP.md", hash: "" });

/** Whether text is an `ABP.md` already, be it a faulty one. Lifting would drop its keys. */
function isPolicy(text: string): boolean {
  const rules = tryOrUndefined(() => parse(text))?.rules;
  if (rules) {
    const hasKeys = rules.some(
      ({ kind, barrier, recipe, enforcer }) =>
        kind !== "keep-in-view" || barrier || recipe || enforcer,
    );
    return hasKeys || text.startsWith(NEW_POLICY);
  }
  return [...text.matchAll(/\bkind[*_`]*:(.*)/gi)].some(([, name = ""]) => namesKind(name));
}

/** What `init --from` and then `add` would write. Throws an `InputError` if that is no policy. */
export function readPastedPolicy(
  text: string,
  packs: Pack[],
  repository: Repository,
): PastedPolicy {
  if (text.length > MAX_POLICY_SIZE) throw new InputError("This is over 1 MB.");
  const lifted = isPolicy(text) ? undefined : liftRules(text, repository);
  const hasRules = !lifted || lifted.rules.length > 0;
  if (!hasRules && packs.length === 0) {
    throw new InputError(
      'No rules found. Write one with "never", "always" or "must", or add a pack.',
    );
  }
  const own = !lifted ? text : hasRules ? policyText(lifted.rules) : NEW_POLICY;
  const present = hasRules ? parse(own).rules : [];
  const added = packs.map((pack) => missingPartOfPack(pack, present).text).filter(Boolean);
  return {
    policy: parse([`${own.trimEnd()}\n`, ...added].join("\n")),
    source: !lifted ? "policy" : hasRules ? "instructions" : "no-rules",
    leftOut: lifted?.leftOut ?? [],
  };
}
