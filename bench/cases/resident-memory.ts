import { readFileSync } from "node:fs";
import { join } from "node:path";
import { residentClient } from "../../src/runtime/resident/client-script.ts";
import { type Figure, runOnce } from "../compare.ts";
import { FIFTY_RULES } from "../policies.ts";
import { makeRepository } from "../repository.ts";
import { startSession } from "../session.ts";

const BATCHES = 10;
const CALLS_PER_BATCH = 10_000;
const AT_MOST_MEGABYTES = 100;
/** The heap's size moves by about this much with no leak. */
const NOISE_MEGABYTES = 5;

/** Every call is a different one, so that no cache can stay small by meeting the same text again. */
const CLIENT = `${residentClient("export -p")}
n=$3
while [ $((n += 1)) -le $4 ]; do
  line="git status && cat src/$n.ts > out-$n.txt && tool$n && git push --force origin topic-$n"
  input="{\\"session_id\\":\\"s$((n / 1000))\\",\\"cwd\\":\\"$PWD/src/$n\\",\\"tool_name\\":\\"Bash\\",\\"tool_input\\":{\\"command\\":\\"$line\\"}}"
  abp_ask "$1" $$ "$input" "$2" claude-code tool 1 || n=$((n - 1))
  [ -p "$1/calls" ] || exit 1
done`;

export function measure(): Figure[] {
  const scratch = makeRepository(20);
  runOnce(
    scratch,
    startSession(scratch, FIFTY_RULES, "claude-code/gate").hooks("PreToolUse", "ls"),
  );
  const install = join(scratch.project, ".abp");
  const folder = join(
    scratch.env.HOME ?? "",
    ".local/state/abp-recipes/gates/resident",
    install.replaceAll("/", "%"),
  );
  const status = `/proc/${readFileSync(join(folder, "pid"), "utf8")}/status`;
  const megabytes = Array.from({ length: BATCHES }, (_, batch) => {
    const range = [batch, batch + 1].map((each) => String(each * CALLS_PER_BATCH));
    runOnce(scratch, { command: ["sh", "-c", CLIENT, "sh", folder, install, ...range] });
    return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(status, "utf8"))?.[1]) / 1024;
  });
  const [early, late] = [megabytes.slice(0, BATCHES / 2), megabytes.slice(BATCHES / 2)].map(
    (half) => Math.max(...half),
  );
  return [
    {
      name: `memory after each ${CALLS_PER_BATCH} calls`,
      measured: `${megabytes.map(Math.round).join(", ")} MB`,
      target: `at most ${AT_MOST_MEGABYTES} MB, and not growing`,
      met: Number(late) <= Math.min(AT_MOST_MEGABYTES, Number(early) + NOISE_MEGABYTES),
    },
  ];
}
