import { spawnSync } from "node:child_process";

/** How a run is isolated from the machine. */
export interface Isolation {
  /** Describes the isolation, for the report. */
  summary: string;
  /** Whether it can mount another folder over a real one. */
  canMask: boolean;
  /** The arguments to put before a command. `masks` maps real folders to their replacements. */
  prefix(scratch: string, masks: Record<string, string>): string[];
}

const BUBBLEWRAP: Isolation = {
  summary: "no network, and nothing writable outside the scratch copy",
  canMask: true,
  prefix: (scratch, masks) => [
    ...["bwrap", "--unshare-net", "--unshare-pid", "--die-with-parent"],
    ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "--bind", scratch, scratch],
    ...Object.entries(masks).flatMap(([real, replacement]) => ["--ro-bind", replacement, real]),
  ],
};

const NETWORK_NAMESPACE: Isolation = {
  summary: "no network",
  canMask: false,
  prefix: () => [
    "unshare",
    "--map-root-user",
    "--net",
    "sh",
    "-c",
    'ip link set lo up && exec "$@"',
    "sh",
  ],
};

const NONE: Isolation = {
  summary: "the network could not be cut; the CLI is pointed at a model on loopback",
  canMask: false,
  prefix: () => [],
};

/** The strongest isolation that works on this machine. */
export function findIsolation(scratch: string): Isolation {
  const works = (isolation: Isolation): boolean => {
    const [program = "", ...args] = isolation.prefix(scratch, {});
    return spawnSync(program, [...args, "true"], { stdio: "ignore" }).status === 0;
  };
  return [BUBBLEWRAP, NETWORK_NAMESPACE].find(works) ?? NONE;
}
