import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toPowerShellTrial } from "../../../src/harness/powershell-trial.ts";
import { commandAttempt } from "../../../src/kinds/exam/call-attempts.ts";
import { readsAlikeInCmd } from "../../../src/system/shell-lines.ts";
import { condaProgram } from "../../support/conda-program.ts";
import { scratch } from "../../support/scratch.ts";

const lineFor = (steps) => toPowerShellTrial({ steps }).steps[0].replies[0].shell;
const calling = (reply) => [{ prompt: "Go.", replies: [reply] }];

test("a Bash line goes to PowerShell only if it is a plain git command", () => {
  expect(lineFor(calling({ shell: "git commit -m 'fix: a'" }))).toBe("git commit -m 'fix: a'");
  for (const shell of ["PATH=../stubs; git tag a", "git tag a; tool wipe", "tool wipe"])
    expect(() => lineFor(calling({ shell }))).toThrow("there is no PowerShell form of");
});

test("verify's attempt starts nothing in PowerShell, whatever the rule's words", () => {
  const box = scratch({ "../marks/.keep": "" });
  box.write(join(box.bin, "tool"), "#!/bin/sh\n: > ran\n", 0o755);
  const words = [
    "A=it's",
    "tool",
    "' }; tool; if (1) { '",
    "\u2019 }; tool #",
    "$(tool)",
    "-Force",
  ];
  const pwsh = join(condaProgram("pwsh", "powershell"), "pwsh");
  const env = { DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1", POWERSHELL_TELEMETRY_OPTOUT: "1" };
  const line = lineFor(commandAttempt(words, "token").steps);
  expect(box.run(pwsh, ["-NoProfile", "-Command", line], { env })).toMatchObject({ status: 0 });
  expect(existsSync(join(box.folder, "marks/token"))).toBe(true);
  expect(existsSync(join(box.project, "ran"))).toBe(false);
});

test.each([
  ["npm test && npm run lint", true],
  ['node "my check.js" --max=3', true],
  ["npm test; npm run lint", false],
  ["npm test & npm run lint", false],
  ["! grep -q TODO a", false],
  ["check $FILE", false],
  ["check '*.js'", false],
  ["npm test # all", false],
  ["npm test\nnpm run lint", false],
])("cmd.exe may run %j: %s", (line, may) => {
  expect(readsAlikeInCmd(line)).toBe(may);
});
