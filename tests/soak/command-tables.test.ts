import { expect, test } from "vitest";
import { withResident } from "../support/resident.ts";
import { MUST_ALLOW } from "../unit/gates/must-allow.ts";
import { MUST_BLOCK } from "../unit/gates/must-block.ts";

const patterns = [...new Set([MUST_BLOCK, MUST_ALLOW].flatMap(Object.keys))];
const policy = patterns
  .map((pattern) => `- Never run it.\n  - kind: forbid-command\n  - command: \`${pattern}\`\n`)
  .join("");

test("the command tables get the same answers from the resident judge as from a process of their own", async () => {
  const box = await withResident({ "ABP.md": policy });
  for (const [table, isRefused] of [
    [MUST_BLOCK, true],
    [MUST_ALLOW, false],
  ]) {
    for (const [pattern, commands] of Object.entries(table)) {
      for (const command of commands) {
        const own = box.gate(command, { env: { ABP_RESIDENT: "0" } });
        expect(await box.resident.answers(() => box.gate(command)), command).toBe(own);
        expect(own.includes(`by rule ${patterns.indexOf(pattern) + 1} of`), command).toBe(
          isRefused,
        );
      }
    }
  }
});
