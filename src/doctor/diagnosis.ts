import type { Locations } from "../install/locations.ts";
import type { CataloguePlatform } from "../model/catalogue-schema.ts";
import type { Platform } from "../platforms/platform.ts";
import type { Finding } from "./finding.ts";

/** The places that doctor may read. */
export interface Machine extends Locations {
  /** The folder in which the CLI would be started. */
  cwd: string;
  /** Stands for the root of the file system in the paths of managed settings. */
  managedRoot: string;
  env: Record<string, string | undefined>;
}

/** One platform on one machine, to be judged for a version or a range. */
export interface CheckedCli {
  machine: Machine;
  platform: Platform;
  evidence: CataloguePlatform;
  /** The version or range, tidied. */
  label: string;
  versions: string[];
  /** `assumed`: no CLI is on PATH, so the newest known release stands in. */
  origin: "named" | "detected" | "assumed";
}

/** What a platform adds to the findings on policy and drift, which every platform gets. */
export type Diagnosis = (subject: CheckedCli) => Finding[];
