import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { DRIVERS } from "../../harness/drivers.ts";
import type { Recording } from "../../harness/recording.ts";
import { applyPlan } from "../../install/apply.ts";
import type { PlatformId } from "../../model/ids.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import type { Engine } from "./engine.ts";
import { sharedScratchFolder } from "./kit.ts";
import { CONTAINER_PATHS, LAB_LOCATIONS, SCRATCH_FOLDERS, type TrialRequest } from "./layout.ts";
import { fromLine, toLine } from "./lines.ts";

/** What every container of a lab run is made from. */
export interface ContainerSetup {
  engine: Engine;
  image: string;
  kit: string;
}

/** A container with one release in it, which plays one trial at a time. */
export interface Container {
  play(request: TrialRequest): Promise<Recording>;
  close(): Promise<void>;
}

function readOnly(source: string, target: string): string[] {
  return ["--volume", `${source}:${target}:ro`];
}

/** The container's own file system is slow, and the trials write a great many small files. */
function inMemory(path: string): string[] {
  return ["--tmpfs", `${path}:rw,exec,mode=1777`];
}

/**
 * The engine's arguments, up to the image name, for a container with no network and an unprivileged
 * user.
 */
export function containerRunArguments(
  { engine, kit }: ContainerSetup,
  releaseFolder: string,
): string[] {
  return [
    ...["run", "--rm", "--interactive", ...engine.flags],
    // The engine would keep a copy of every recording.
    "--log-driver=none",
    ...["--network=none", "--user=1000", "--env", `HOME=${LAB_LOCATIONS.home}`],
    // A CLI's own sandbox mounts a fresh /proc, which the kernel refuses while parts of it are masked.
    ...[
      "--security-opt",
      engine.program === "podman" ? "unmask=/proc/*" : "systempaths=unconfined",
    ],
    ...SCRATCH_FOLDERS.flatMap(inMemory),
    ...readOnly(kit, CONTAINER_PATHS.kit),
    ...readOnly(releaseFolder, CONTAINER_PATHS.release),
  ];
}

export function startContainer(
  containerSetup: ContainerSetup,
  platform: PlatformId,
  releaseFolder: string,
): Container {
  // A managed install is written from outside, as an administrator's would be.
  const managedRoot = sharedScratchFolder();
  const managed = PLATFORMS[platform].config.managedFolders.linux;
  const managedSource = join(managedRoot, managed ?? "unused");
  mkdirSync(managedSource, { recursive: true });

  const args = [
    ...containerRunArguments(containerSetup, releaseFolder),
    ...(managed ? readOnly(managedSource, managed) : []),
    ...(DRIVERS[platform].unpackFolderVariable ? inMemory(CONTAINER_PATHS.unpacked) : []),
    // The shell stays as the first process, to reap what the CLIs leave behind.
    ...[
      containerSetup.image,
      "/bin/sh",
      "-c",
      `${CONTAINER_PATHS.node} ${CONTAINER_PATHS.kit}/worker.mjs; exit`,
    ],
  ];
  const child = spawn(containerSetup.engine.program, args, { stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(child, "close");
  const responses = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  return {
    async play({ plan, ...request }) {
      for (const name of readdirSync(managedSource)) {
        rmSync(join(managedSource, name), { recursive: true });
      }
      const isManaged = plan?.scope === "managed";
      if (isManaged) applyPlan(plan, { under: managedRoot });
      child.stdin.write(toLine({ ...request, plan: isManaged ? undefined : plan }));
      const response = await responses.next();
      if (response.done) throw new Error("The lab's container ended. Its own message is above.");
      return fromLine<Recording>(response.value);
    },
    async close() {
      child.stdin.end();
      await closed;
    },
  };
}
