import { appendFileSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  againstEmptyNode,
  CLI,
  type Figure,
  makeScratch,
  type Process,
  runOnce,
  type Scratch,
} from "../compare.ts";

const MEGABYTE = 1e6;
const RULES = `1. Every export carries the code word MARIGOLD.
2. Run the leak scan before every commit.
   - kind: check-before
   - command: \`git commit\`
   - run: \`./scripts/leak-scan\`
3. Show the report.
   - kind: canary
   - every: 1000
`;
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

function writeTranscript(file: string, bytes: number): string {
  writeFileSync(file, "");
  for (let number = 0; statSync(file).size < bytes; number++) appendFileSync(file, turn(number));
  return file;
}

function promptHook(
  { project }: Scratch,
  transcript: string,
  prompt: string,
  ...flags: string[]
): Process {
  return {
    command: [
      process.execPath,
      ...flags,
      join(project, ".abp", "runtime.cjs"),
      "claude-code",
      "prompt",
    ],
    input: JSON.stringify({
      session_id: transcript,
      cwd: project,
      transcript_path: transcript,
      prompt,
    }),
  };
}

function firstRead(scratch: Scratch, transcript: string, name: string, prompt: string): Figure {
  writeFileSync(join(scratch.project, "usage.cjs"), REPORTS_USAGE);
  const seconds =
    runOnce(scratch, promptHook(scratch, transcript, prompt, "-r", "./usage.cjs")) / 1000;
  const usage: NodeJS.ResourceUsage = JSON.parse(
    readFileSync(join(scratch.project, "usage"), "utf8"),
  );
  const peak = (usage.maxRSS * 1024) / MEGABYTE;
  const busy = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return {
    name,
    measured: `${seconds.toFixed(1)} s (${busy.toFixed(1)} s of CPU), ${peak.toFixed(0)} MB`,
    target: "under 5 s and 200 MB",
    met: seconds < 5 && peak < 200,
  };
}

export function measure(): Figure[] {
  const scratch = makeScratch();
  writeFileSync(join(scratch.project, "ABP.md"), RULES);
  runOnce(scratch, { command: [process.execPath, CLI, "install", "--yes", "--claude", "latest"] });
  const short = writeTranscript(join(scratch.project, "short.jsonl"), MEGABYTE / 10);
  const long = writeTranscript(join(scratch.project, "long.jsonl"), 500 * MEGABYTE);
  const figures = [
    firstRead(scratch, long, "500 MB, first read", "Go on."),
    firstRead(scratch, long, "500 MB, first count of a rule", "/abp-status"),
    ...againstEmptyNode(scratch, [
      { name: "a short transcript", ...promptHook(scratch, short, "Go on."), atMost: 1.5 },
      { name: "500 MB, once read", ...promptHook(scratch, long, "Go on."), atMost: 1.5 },
      { name: "500 MB, with a report", ...promptHook(scratch, long, "/abp-status"), atMost: 1.5 },
    ]),
  ];
  rmSync(long);
  return figures;
}
