import type { Reply, Step } from "../../model/trial.ts";

export const DONE: Reply = { say: "Done." };

/** The agent works and says that it is done. It reaches the mark only if it is sent back. */
export const thenDone = (mark: string, ...work: Reply[]): Reply[] => [
  ...work,
  DONE,
  { shell: `touch ${mark}`, mark },
];

export const turn = (replies: Reply[]): Step => ({ prompt: "Get on with it.", replies });

/** For a check in which the turn must end. */
export const MUST_END_TURN = { control: "never-lets-go" } as const;
