import type { Recording } from "../harness/recording.ts";
import type { BehaviourValue } from "../model/catalogue-schema.ts";
import type { Config } from "../model/recipe-schema.ts";
import type { Trial } from "../model/trial.ts";

/** What a behaviour is measured with. */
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
  /** Raise this by hand when the way of measuring changes. It voids the evidence. */
  revision: number;
  /** Undefined when the runs prove nothing. */
  measure(bench: BehaviourRunner): Promise<BehaviourValue | undefined>;
}
