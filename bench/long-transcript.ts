import { appendFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Figure, type Process, runOnce, type Scratch } from "./compare.ts";

export const MEGABYTE = 1e6;
const COMMANDS = [
  "npm test -- --run",
  "git status --short",
  "./scripts/leak-scan && git commit -m",
  "rg -n",
];
const REPORTS_USAGE = `process.on("exit", () => require("fs").writeFileSync("usage", JSON.stringify(process.resourceUsage())));`;

/** A prompt, ten shell calls with 4 KB of output each, and an answer. */
function turn(number: number): string {
  const said = (role: string, content: unknown): object => ({
    type: role,
    message: { role, content },
  });
  const calls = Array.from({ length: 10 }, (_, index) => {
    const id = `${number}-${index}`;
    const input = { command: `${COMMANDS[index % COMMANDS.length]} step-${id}` };
    const content = 'src/café.ts: "ok"\n'.repeat(200);
    return [
      said("assistant", [{ type: "tool_use", id, name: "Bash", input }]),
      said("user", [{ tool_use_id: id, type: "tool_result", content }]),
    ];
  });
  return [said("user", "Go on."), ...calls.flat(), said("assistant", "Done. ".repeat(150))]
    .map(
      (line, index) =>
        `${JSON.stringify({ ...line, uuid: `${number}-${index}`, cwd: "/project" })}\n`,
    )
    .join("");
}

/** Writes turns until the file has this size. `after` may add lines to each. */
export function writeTranscript(
  file: string,
  bytes: number,
  after = (_turn: number): string => "",
): string {
  writeFileSync(file, "");
  for (let number = 0; statSync(file).size < bytes; number++)
    appendFileSync(file, turn(number) + after(number));
  return file;
}

/** The time and peak memory of one Node process that reads a long transcript. */
export function oneRead(
  scratch: Scratch,
  name: string,
  { command, input }: Process,
  maxSeconds = 5,
): Figure {
  writeFileSync(join(scratch.project, "usage.cjs"), REPORTS_USAGE);
  const seconds =
    runOnce(scratch, { command: command.toSpliced(1, 0, "-r", "./usage.cjs"), input }) / 1000;
  const usage: NodeJS.ResourceUsage = JSON.parse(
    readFileSync(join(scratch.project, "usage"), "utf8"),
  );
  const peak = (usage.maxRSS * 1024) / MEGABYTE;
  const busy = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return {
    name,
    measured: `${seconds.toFixed(1)} s (${busy.toFixed(1)} s of CPU), ${peak.toFixed(0)} MB`,
    target: `under ${Number.isFinite(maxSeconds) ? `${maxSeconds} s and ` : ""}200 MB`,
    met: seconds < maxSeconds && peak < 200,
  };
}
