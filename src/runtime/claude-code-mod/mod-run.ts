import type { RunResult } from "../../kinds/gate/world.ts";
import type { Host } from "./host.ts";

const KEPT_CHARACTERS = 2000;

/** The CLI rejects a longer time limit for a process. */
const MAX_PROCESS_SECONDS = 600;
const WAIT_SECONDS = 300;

/** Starts `$1` in a process group of its own, and prints the folder that its result goes to. */
const START = `folder=$(mktemp -d) || exit 1
set -m
(sh -c "$1" >"$folder/output" 2>&1; echo $? >"$folder/status") </dev/null >/dev/null 2>&1 &
echo $! >"$folder/group"; printf %s "$folder"`;

/** Prints the exit status, or nothing after `$2` seconds. */
const WAIT = `while [ ! -s "$1/status" ] && [ "$SECONDS" -lt "$2" ]; do sleep 1; done; cat "$1/status"`;

const FINISH = `[ -s "$1/status" ] || kill -9 -- "-$(cat "$1/group")"
tail -c ${KEPT_CHARACTERS} "$1/output"; rm -r "$1"`;

async function runInBackground(
  host: Host,
  script: string,
  cwd: string,
  seconds: number,
): Promise<RunResult> {
  const deadline = Date.now() + seconds * 1000;
  const bash = async (...args: string[]): Promise<string> => {
    const [code = "", ...rest] = args;
    const limits = { cwd, timeoutMs: MAX_PROCESS_SECONDS * 1000 };
    return (await host.run(["bash", "-c", code, "bash", ...rest], limits)).stdout;
  };
  const folder = await bash(START, script);
  if (!folder) throw new Error("no temporary folder could be made");
  let status = "";
  while (!status && Date.now() < deadline) {
    const left = Math.ceil((deadline - Date.now()) / 1000);
    status = (await bash(WAIT, folder, `${Math.min(left, WAIT_SECONDS)}`)).trim();
  }
  return { passed: status === "0", timedOut: !status, output: await bash(FINISH, folder) };
}

/** Runs a line with `sh`, through the CLI. */
export async function runInMod(
  host: Host,
  script: string,
  cwd: string,
  seconds: number,
): Promise<RunResult> {
  const timeoutMs = Math.ceil(seconds * 1000);
  const started = Date.now();
  try {
    if (seconds > MAX_PROCESS_SECONDS) return await runInBackground(host, script, cwd, seconds);
    const { exitCode, stdout, stderr } = await host.run(["sh", "-c", script], { cwd, timeoutMs });
    const output = (stdout + stderr).slice(-KEPT_CHARACTERS);
    return { passed: exitCode === 0, timedOut: false, output };
  } catch (error) {
    return { passed: false, timedOut: Date.now() - started >= timeoutMs, output: String(error) };
  }
}
