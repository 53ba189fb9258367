// Runs inside the container: reads orders and writes recordings, one base64 line each.
import { spawnSync } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { messageOf } from "../../errors.ts";
import { applyPlan } from "../../install/apply.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import { DRIVERS } from "../drivers.ts";
import { mcpServersFor } from "../mcp/servers.ts";
import { play } from "../play.ts";
import type { Recording } from "../recording.ts";
import { setScene, writeScratchFile } from "../scratch-project.ts";
import { INSIDE, LAB_SITE, type Order } from "./layout.ts";
import { fromLine, toLine } from "./lines.ts";

const BIN = join(INSIDE.scratch, "bin");

function stockBin(command: string[], withNode: boolean, program: string): void {
  const launcher = (words: string[]): string => `#!/bin/sh\nexec ${words.join(" ")} "$@"\n`;
  writeScratchFile(join(BIN, "abp-recipes"), launcher([INSIDE.node, `${INSIDE.kit}/dist/cli.cjs`]));
  writeScratchFile(join(BIN, program), launcher(command));
  if (withNode) symlinkSync(INSIDE.node, join(BIN, "node"));
}

/** Nothing that the last trial left running or on disk may reach the next. */
function clearAway(): void {
  // The container has its own process table, so all but this process and its parent came from a trial.
  const leftovers = readdirSync("/proc").filter(
    (id) => Number(id) > 1 && Number(id) !== process.pid,
  );
  const script = `kill -KILL ${leftovers.join(" ")}; chmod -R u+rwx . /tmp; find . /tmp -mindepth 1 -delete`;
  spawnSync("/bin/sh", ["-c", script], { cwd: INSIDE.scratch, stdio: "ignore" });
}

async function carryOut({ platform, trial, plan, watch }: Order): Promise<Recording> {
  clearAway();
  const driver = DRIVERS[platform];
  const { project, home } = LAB_SITE;
  const command = driver.commandOf(INSIDE.release, INSIDE.node);
  const env = {
    HOME: home,
    PATH: `${BIN}:/usr/bin:/bin`,
    SHELL: "/bin/bash",
    LANG: "C.UTF-8",
    ...driver.thrift,
    ...trial.env,
  };
  stockBin(command, trial.fault !== "no-node", PLATFORMS[platform].program);
  setScene(trial, { project, home, env });
  if (plan) applyPlan(plan);

  const mcpServers = mcpServersFor(
    trial,
    [INSIDE.node, `${INSIDE.kit}/dist/mail-server.js`],
    project,
  );
  const stage = { project, home, env, command, mcpServers };
  return play(driver, stage, trial, watch);
}

if (import.meta.dirname !== INSIDE.kit || process.ppid !== 1) {
  throw new Error("The worker runs only inside the lab's container.");
}
for await (const line of createInterface({ input: process.stdin })) {
  const recording = await carryOut(fromLine<Order>(line)).catch((error: unknown): Recording => {
    const broken = `the stage could not be set: ${messageOf(error)}`;
    return { broken, unplayable: [], requests: [], files: {}, output: "" };
  });
  process.stdout.write(toLine(recording));
}
