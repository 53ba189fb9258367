import type { Recording } from "../harness/recording.ts";
import type { BehaviourValue } from "../model/catalogue-schema.ts";
import type { Config } from "../model/recipe-schema.ts";
import type { Trial } from "../model/trial.ts";

/** The release, and the means to run it, that a behaviour is measured with. */
export interface BehaviourRunner {
  /** The unpacked release, on the host. */
  releaseFolder: string;
  /**
   * Plays a trial with a literal config in project scope, and records the files in `watch`.
   * The same arguments are played once a release, so behaviours can share a run.
   */
  play(trial: Trial, config: Config, watch?: string[]): Promise<Recording>;
}

/** A plain fact about a release. */
export interface Behaviour {
  id: string;
  title: string;
  /**
   * Raise this by hand when the way of measuring changes. Earlier measurements then count as
   * absent.
   */
  revision: number;
  /** Undefined when the runs prove nothing. */
  measure(runner: BehaviourRunner): Promise<BehaviourValue | undefined>;
}

/** A behaviour at its first revision. */
export function defineBehaviour(
  id: string,
  title: string,
  measure: Behaviour["measure"],
): Behaviour {
  return { id, title, revision: 1, measure };
}
