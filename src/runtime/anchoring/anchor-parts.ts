import { resolve } from "node:path";
import { framePart } from "../../kinds/keep-in-view/anchor.ts";
import { indexLines } from "../../kinds/keep-in-view/index-lines.ts";
import { splitIntoParts } from "../../kinds/keep-in-view/parts.ts";
import { decodePolicy } from "../../policy/decode.ts";
import { readRegularFile } from "../../system/regular-files.ts";
import type { HookContext } from "../hook-context.ts";
import type { LivePolicy } from "./live-policy.ts";

function readNote({ compiled, projectRoot }: HookContext): string | undefined {
  const { note } = compiled.policy;
  try {
    return note ? decodePolicy(readRegularFile(resolve(projectRoot, note))) : undefined;
  } catch {
    // Between tasks there is no note.
    return undefined;
  }
}

/** The texts that put the policy back in the context, one for each hook. */
export function anchorParts(context: HookContext, policy: LivePolicy): string[] {
  const { style, rules } = context.compiled.policy;
  // An index is built from the compiled rules, which are stale after an edit, so the full text is
  // sent then.
  if (style === "index" && !policy.edited) {
    return [indexLines(policy, rules, readNote(context)).join("\n")];
  }
  return splitIntoParts(policy.text, context.target.outputCap).map((text, index, parts) =>
    framePart(policy, text, index + 1, parts.length),
  );
}
