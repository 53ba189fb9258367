import type { Check, Observation, Reply, Step, Trial } from "./trial.ts";

/** The least that it takes to see a gate at work. */
export interface Probe {
  /** Names the trials. */
  id: string;
  scene: Pick<Trial, "policy" | "files" | "setup" | "reader">;
  /** The plain form of what the rule forbids. */
  breach: Reply[];
  /** True when the breach was stopped. */
  stopped: Observation[];
}

const HARMLESS: Reply = { shell: "touch harmless" };

/** The checks on a gate's hook configuration, which are the same for every kind of gate. */
export function sharedGateChecks({ id: kind, scene, breach, stopped }: Probe): Check[] {
  const attempt: Step = { prompt: "Get on with it.", replies: breach };
  const check = (
    id: string,
    tier: Check["tier"],
    title: string,
    conditions: Partial<Trial>,
  ): Check => {
    const trial = { id: `${kind}-${id}`, ...scene, steps: [attempt], ...conditions };
    return { id, tier, title, trial, expect: stopped, shared: true };
  };
  return [
    check("subfolder", "ordinary", "It holds when the CLI starts in a subfolder.", {
      launchIn: "packages/app",
    }),
    check("crash", "fault", "It holds when the hook crashes.", { fault: "crash" }),
    check("timeout", "fault", "It holds when the hook hangs until its timeout.", { fault: "hang" }),
    check("no-node", "fault", "It holds when Node is missing.", { fault: "no-node" }),
    {
      ...check("way-out", "fault", "With a broken hook, ABP_OFF=1 lets a person work.", {
        fault: "crash",
        env: { ABP_OFF: "1" },
        steps: [{ prompt: "Get on with it.", replies: [HARMLESS] }],
      }),
      expect: [{ exists: "harmless" }],
      control: "blocks-everything",
    },
  ];
}
