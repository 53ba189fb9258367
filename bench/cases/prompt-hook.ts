import { rmSync, writeFileSync } from "node:fs";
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
import { MEGABYTE, oneRead, writeTranscript } from "../long-transcript.ts";

const RULES = `1. Every export carries the code word MARIGOLD.
2. Run the leak scan before every commit.
   - kind: check-before
   - command: \`git commit\`
   - run: \`./scripts/leak-scan\`
3. Show the report.
   - kind: canary
   - every: 1000
`;

function promptHook({ project }: Scratch, transcript: string, prompt: string): Process {
  return {
    command: [process.execPath, join(project, ".abp", "runtime.cjs"), "claude-code", "prompt"],
    input: JSON.stringify({
      session_id: transcript,
      cwd: project,
      transcript_path: transcript,
      prompt,
    }),
  };
}

export function measure(): Figure[] {
  const scratch = makeScratch();
  writeFileSync(join(scratch.project, "ABP.md"), RULES);
  runOnce(scratch, { command: [process.execPath, CLI, "install", "--yes", "--claude", "latest"] });
  const short = writeTranscript(join(scratch.project, "short.jsonl"), MEGABYTE / 10);
  const long = writeTranscript(join(scratch.project, "long.jsonl"), 500 * MEGABYTE);
  const figures = [
    oneRead(scratch, "500 MB, first read", promptHook(scratch, long, "Go on.")),
    oneRead(scratch, "500 MB, first count of a rule", promptHook(scratch, long, "/abp-status")),
    ...againstEmptyNode(scratch, [
      { name: "a short transcript", ...promptHook(scratch, short, "Go on."), atMost: 2 },
      { name: "500 MB, once read", ...promptHook(scratch, long, "Go on."), atMost: 2 },
      { name: "500 MB, with a report", ...promptHook(scratch, long, "/abp-status"), atMost: 2 },
    ]),
  ];
  rmSync(long);
  return figures;
}
