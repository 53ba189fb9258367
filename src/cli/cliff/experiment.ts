import type { PlatformId } from "../../model/ids.ts";
import type { Api } from "../../reports/cliff/endpoint.ts";
import type { Estimate } from "../../reports/cliff/estimate.ts";
import type { CliffResult, RoundMeasurements, RunLog } from "../../reports/cliff/result.ts";
import type { Usage } from "../../reports/cliff/usage.ts";
import type { SharedFlags } from "../flags.ts";

export interface CliffFlags extends SharedFlags {
  rounds: number;
  probes?: string;
  baseUrl?: string;
  model?: string;
  api?: Api;
  platform?: PlatformId;
  out?: string;
  dryRun?: true;
}

/** A run that is ready to start, in either mode. */
export interface Experiment extends Pick<CliffResult, "mode" | "subject" | "probes"> {
  /** Describes the run and its cost. It is printed before the run starts. */
  announcement: string;
  estimate?: Estimate;
  /** The tokens used so far. */
  usage?(): Usage;
  run(log: RunLog, signal: AbortSignal): AsyncGenerator<RoundMeasurements>;
}
