import type { Pack } from "../../src/model/catalogue-schema.ts";

/** Something that an agent did, and the rules that stop it. */
export interface Worry {
  /** A pack's id, or `OWN_RULES`. */
  id: string;
  title: string;
  answer: string;
  isTicked: boolean;
}

/** The worry that the visitor's own instruction file answers. */
export const OWN_RULES = "own-rules";

const TITLES: Record<string, string> = {
  "git-safety": "It force-pushed",
  [OWN_RULES]: "It forgot my rules",
  secrets: "It read my `.env`",
  "destructive-files": "It deleted my files",
  databases: "It dropped a table",
  cloud: "It destroyed the stack",
  publishing: "It published unasked",
  "lock-files": "It edited the lock file",
};
const TICKED = ["git-safety", "secrets"];

/** One worry for each pack, and one for the visitor's own rules. A pack with no title comes last. */
export function listWorries(packs: Pack[]): Worry[] {
  const answers = new Map([
    [OWN_RULES, "Your own rules come back after each summary, and plain ones are enforced."],
    ...packs.map(({ id, summary }): [string, string] => [id, summary]),
  ]);
  return [...new Set([...Object.keys(TITLES), ...answers.keys()])].flatMap((id) => {
    const answer = answers.get(id);
    return answer ? [{ id, title: TITLES[id] ?? id, answer, isTicked: TICKED.includes(id) }] : [];
  });
}
