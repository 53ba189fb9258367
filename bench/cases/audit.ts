import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DEMO_POLICY } from "../../src/reports/cliff/demo.ts";
import { fillerConversation } from "../../src/reports/cliff/filler-conversation.ts";
import { CLI, type Figure, makeScratch } from "../compare.ts";
import { MEGABYTE, oneRead, writeTranscript } from "../long-transcript.ts";

/** About 200,000 tokens. */
const TURNS_A_COMPACTION = 20;

const COMPACTION = [
  { type: "system", subtype: "compact_boundary", compactMetadata: { trigger: "auto" } },
  {
    type: "user",
    isCompactSummary: true,
    message: { role: "user", content: fillerConversation(1) },
  },
  { type: "attachment", attachment: { type: "instructions", files: [{ content: DEMO_POLICY }] } },
]
  .map((line) => `${JSON.stringify(line)}\n`)
  .join("");

export function measure(): Figure[] {
  const scratch = makeScratch();
  writeFileSync(join(scratch.project, "ABP.md"), DEMO_POLICY);
  const long = writeTranscript(join(scratch.project, "long.jsonl"), 500 * MEGABYTE, (turn) =>
    turn % TURNS_A_COMPACTION === 0 ? COMPACTION : "",
  );
  const command = [process.execPath, CLI, "audit", "--transcript", long];
  const figure = oneRead(scratch, "500 MB, 22 rules", { command });
  rmSync(long);
  return [figure];
}
