import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { project } from "./installed.ts";

/** A process that has ended may stay listed until its parent collects it. */
export function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** Adds to a scratch project the means to watch its resident judge, and to count the starts of Node. */
export function watchResident(box) {
  const starts = join(box.folder, "starts");
  box.write(starts, "");
  box.write(
    join(box.bin, "node"),
    `#!/bin/sh\necho >>'${starts}'\nexec '${process.execPath}' "$@"\n`,
    0o755,
  );
  const name = join(box.project, ".abp").replaceAll("/", "%");
  const folder = join(box.home, ".local/state/abp-recipes/gates/resident", name);
  const pid = () => (existsSync(join(folder, "pid")) ? Number(box.read(join(folder, "pid"))) : 0);
  const nodeStarts = () => box.read(starts).length;
  const signalled = new Set();
  onTestFinished(() => {
    for (const each of signalled) if (isRunning(each)) process.kill(each, "SIGKILL");
  });

  /** The result of `work`, and whether it started Node. */
  function noteStart(work) {
    const before = nodeStarts();
    return { result: work(), startedNode: nodeStarts() > before };
  }
  return {
    folder,
    pid,
    nodeStarts,
    noteStart,
    signal(signal, target = pid()) {
      if (!target || !isRunning(target)) return;
      signalled.add(target);
      process.kill(target, signal);
    },
    /** The result of `work` once it starts no Node. On a busy machine a hook does not wait for the resident. */
    async answers(work) {
      let last;
      const startsNode = () => {
        last = noteStart(work);
        return last.startedNode;
      };
      await expect.poll(startsNode, { timeout: 20_000 }).toBe(false);
      return last.result;
    },
  };
}

/** An installed project whose resident judge is answering. */
export async function withResident(files) {
  const box = project(files);
  box.install();
  const resident = watchResident(box);
  await resident.answers(() => box.gate("true"));

  /** Runs the gate's launcher without waiting, and resolves once its output has closed. */
  function gateLater(command, input = {}) {
    const launcher = join(box.project, ".abp/hook.sh");
    const child = spawn("/bin/sh", [launcher, "claude-code", "tool"], {
      cwd: box.project,
      env: box.env,
    });
    const call = { session_id: "s", cwd: box.project, tool_name: "Bash", tool_input: { command } };
    child.stdin.end(JSON.stringify({ ...call, ...input }));
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"])
      child[name].on("data", (text) => {
        output[name] += text;
      });
    return new Promise((resolve) => child.on("close", (status) => resolve({ status, ...output })));
  }
  return { ...box, resident, gateLater };
}
