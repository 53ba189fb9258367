import { spawnSync } from "node:child_process";
import { InputError } from "../../system/errors.ts";

/** A container engine, with the flags that it needs to start a container here. */
export interface Engine {
  program: string;
  flags: string[];
}

/** Whether a program exists and exits 0 with these arguments. */
export function commandSucceeds(program: string, ...args: string[]): boolean {
  return spawnSync(program, args, { stdio: "ignore" }).status === 0;
}

// podman's default limits can exceed the hard ones of a virtual machine.
const LIMITS = ["--ulimit", "nofile=4096:4096", "--ulimit", "nproc=4096:4096"];

/** podman where it is installed, else a running Docker. */
export function findEngine(): Engine {
  if (commandSucceeds("podman", "--version")) {
    // crun, podman's default, refuses hybrid cgroups.
    const runtime = commandSucceeds("runc", "--version") ? ["--runtime", "runc"] : [];
    return { program: "podman", flags: [...runtime, ...LIMITS] };
  }
  if (commandSucceeds("docker", "info")) return { program: "docker", flags: LIMITS };
  throw new InputError(
    "The lab needs podman or Docker. Run: sudo apt-get install -y podman runc debootstrap",
  );
}
