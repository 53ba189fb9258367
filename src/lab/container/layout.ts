import type { Locations } from "../../install/locations.ts";
import type { Plan } from "../../install/plan.ts";
import type { PlatformId } from "../../model/ids.ts";
import type { Trial } from "../../model/trial.ts";

/** Paths inside the container. */
export const CONTAINER_PATHS = {
  /** Emptied before each trial. */
  scratch: "/lab",
  node: "/opt/node/bin/node",
  release: "/opt/release",
  /**
   * Mounted only for a release that unpacks itself. It is kept from one trial to the next, since
   * unpacking takes seconds.
   */
  unpacked: "/opt/unpacked",
  /** The built package, with the lab's own bundles beside it. */
  kit: "/opt/kit",
} as const;

/** Every folder that a trial can write. They are kept in memory, and emptied before each trial. */
export const SCRATCH_FOLDERS = [
  CONTAINER_PATHS.scratch,
  "/tmp",
  "/var/tmp",
  "/dev/shm",
  "/run/lock",
];

/** The project's path holds a space and a non-ASCII letter, since both break careless hooks. */
export const LAB_LOCATIONS: Locations = {
  project: "/lab/my projéct",
  home: "/lab/home",
  os: "linux",
};

/** What the host asks of the worker in the container. The answer is a `Recording`. */
export interface TrialRequest {
  platform: PlatformId;
  trial: Trial;
  /** Applied by the agent's own account. A managed plan is mounted instead. */
  plan?: Plan;
  watch: string[];
}
