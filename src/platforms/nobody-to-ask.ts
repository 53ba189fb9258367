import type { HookReply } from "../runtime/exchange.ts";

/** Why a call is refused on a CLI whose hooks cannot put a question to a person, if it is. */
export function refusalOf({ refuse, ask }: HookReply): string | undefined {
  if (refuse || !ask) return refuse;
  return `${ask}\nA hook cannot ask a person here, so this did not run. Leave it for the person to do.`;
}
