import type { Rule } from "../../model/policy.ts";
import { isKnown } from "../../shell/line.ts";
import type { World } from "../gate/world.ts";

/** Git words these subjects itself. */
const GENERATED = /^(fixup! |squash! |amend! |Merge |Revert ")/;
const TRAILER = /^[A-Z][\w-]*: /;

/** A `^` stands for the start of the subject or of a trailer, and not of any line in the body. */
function textFor(pattern: string, message: string): string {
  if (!pattern.startsWith("^") || pattern.includes("\\n")) return message;
  const [subject = "", ...rest] = message.split("\n");
  return [subject, ...rest.filter((line) => TRAILER.test(line))].join("\n");
}

/** How a message breaks a rule, if it does, as the end of a sentence about it. */
export function findMessageFault(
  { params }: Rule,
  given: string,
  world: Pick<World, "findMatches">,
): string | undefined {
  const message = given.replaceAll("\r\n", "\n").trim();
  const forbidden = params.forbid?.find((each) => world.findMatches(each, message).length > 0);
  if (forbidden) return `matches \`${forbidden}\``;
  if (GENERATED.test(message)) return undefined;
  const lacking = params.pattern?.find((each) => {
    const text = textFor(each, message);
    return isKnown(text) && world.findMatches(each, text).length === 0;
  });
  return lacking && `does not match \`${lacking}\``;
}
