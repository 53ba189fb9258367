import type { Locations } from "../install/locations.ts";
import type { CataloguePlatform } from "../model/catalogue-schema.ts";
import type { Platform } from "../platforms/platform.ts";
import type { Finding } from "./finding.ts";

/** The places that doctor may read. */
export interface Machine extends Locations {
  /** The folder in which the CLI would be started. */
  cwd: string;
  /** Replaces the root of the file system in the paths of managed settings. */
  managedRoot: string;
  env: Record<string, string | undefined>;
}

/** One platform on one machine, to be judged for a version or a range. */
export interface CheckedCli {
  machine: Machine;
  platform: Platform;
  evidence: CataloguePlatform;
  /** The normalised version or range. */
  label: string;
  versions: string[];
  /** `assumed`: the CLI is not on PATH, so the newest known release is used. */
  origin: "named" | "detected" | "assumed";
}

/** A platform's own checks. The policy and drift checks are shared by all platforms. */
export type Diagnosis = (cli: CheckedCli) => Finding[];
