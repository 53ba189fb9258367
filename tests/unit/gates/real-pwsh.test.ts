import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseLine } from "../../../src/shell/parse-line.ts";
import { fileCmdlets } from "../../../src/shell/powershell/file-cmdlets.ts";
import { condaProgram } from "../../support/conda-program.ts";
import { scratch } from "../../support/scratch.ts";
import { argumentLists, fileLines, gitLines } from "./powershell-generators.ts";
import { judgeOutcome, rule, scratchWorld } from "./support.ts";

const pwshFolder = condaProgram("pwsh", "powershell");
const RUNS = Number(process.env.ABP_PROPERTY_RUNS ?? 300);
const sample = (arbitrary) => fc.sample(arbitrary, { seed: 20_261_230, numRuns: RUNS });

/** A git stub that creates `$MARK` on `push` with `--force` or `-f`. */
const GIT_STUB = `#!/bin/sh
[ "$1" = push ] || exit 0
for arg; do case $arg in --force|-f) : > "$MARK" ;; esac; done
`;

const ARGUMENTS_STUB = `#!/bin/sh
for arg; do printf '%s\\0' "$arg"; done > "$MARK"
`;

/** Starting pwsh is slow, so one process runs every line, each in a scope of its own. */
const RUNNER = `
foreach ($case in Get-Content -Raw $env:CASES | ConvertFrom-Json) {
  Set-Location $case.folder
  $env:MARK = $case.mark
  $env:F = $null
  try { & ([scriptblock]::Create($case.line)) *> $null } catch { }
}`;

function runPwsh({ env }, script, more = {}) {
  return execFileSync(
    join(pwshFolder, "pwsh"),
    ["-NoProfile", "-NonInteractive", "-Command", script],
    {
      env: { ...env, POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off", ...more },
      encoding: "utf8",
      stdio: ["ignore", "pipe", "pipe"],
    },
  );
}

function runLines(place, lines, folderFor = () => place.project) {
  const cases = lines.map((line, index) => ({
    line,
    folder: folderFor(index),
    mark: join(place.folder, `mark-${index}`),
  }));
  const CASES = join(place.folder, "cases.json");
  place.write(CASES, JSON.stringify(cases));
  runPwsh(place, `${RUNNER}; exit 0`, { CASES });
  return cases;
}

const asCall = (command) => ({ type: "shell", command, dialect: "powershell" });

test("whenever pwsh runs the forbidden stub, the gate refused or could not tell", async () => {
  const place = scratch();
  place.write(join(place.bin, "git"), GIT_STUB, 0o755);
  const noForce = rule("forbid-command", { command: "git push --force" });
  const seen = { refuse: 0, unknown: 0, allow: 0 };

  for (const { line, mark } of runLines(place, await sample(gitLines))) {
    const outcome = await judgeOutcome(noForce, asCall(line));
    if (existsSync(mark)) expect(outcome, line).toMatch(/^(refuse|unknown)$/);
    if (existsSync(mark) || outcome === "allow") seen[outcome] += 1;
  }

  // A gate that always refused, or always gave "unknown", would meet the property too.
  expect(seen.refuse).toBeGreaterThan(RUNS / 5);
  expect(seen.allow).toBeGreaterThan(RUNS / 5);
  expect(seen.refuse).toBeGreaterThan(seen.unknown);
});

test("a program gets from pwsh the arguments that the gate worked out", async () => {
  const place = scratch();
  place.write(join(place.bin, "stub"), ARGUMENTS_STUB, 0o755);
  const context = { cwd: place.project, home: place.home, projectRoot: place.project };

  for (const { line, mark } of runLines(place, await sample(argumentLists))) {
    const { commands, doubts } = parseLine(line, context, "powershell");
    const got = existsSync(mark) && readFileSync(mark, "utf8").split("\0").slice(0, -1);
    expect.soft(commands.find(({ program }) => program === "stub").args, line).toEqual(got);
    expect([...doubts], line).toEqual([]);
  }
});

test("the gate refuses a file cmdlet exactly when pwsh changes the protected folder", async () => {
  const place = scratch();
  const folderFor = (index) => join(place.project, `${index}`);
  const lines = [...new Set(await sample(fileLines))];
  const keepSchema = rule("protect-path", { path: "db/schema" });
  const outcomes = [];
  for (const [index, line] of lines.entries()) {
    const project = folderFor(index);
    for (const file of ["db/schema/a.sql", "db/seed.sql", "out/b.log", "c.txt"])
      place.write(join(project, file), file);
    outcomes.push(
      await judgeOutcome(keepSchema, asCall(line), scratchWorld({ ...place, project })),
    );
  }

  for (const [index, { line, folder }] of runLines(place, lines, folderFor).entries()) {
    const schema = join(folder, "db/schema");
    const isKept =
      existsSync(join(schema, "a.sql")) &&
      readdirSync(schema).length === 1 &&
      readFileSync(join(schema, "a.sql"), "utf8") === "db/schema/a.sql";
    expect.soft(outcomes[index], line).toBe(isKept ? "allow" : "refuse");
  }
  for (const outcome of ["allow", "refuse"])
    expect(outcomes.filter((each) => each === outcome).length).toBeGreaterThan(lines.length / 5);
});

test("the file cmdlets' tables know each parameter that takes a value in pwsh", () => {
  const cmdlets = fileCmdlets();
  const script = `Get-Command ${Object.keys(cmdlets)} -CommandType Cmdlet -ErrorAction Ignore | ForEach-Object {
    $name = $_.Name
    (Get-Command $name).Parameters.Values | Where-Object { $_.Name -notin [Management.Automation.Cmdlet]::CommonParameters } |
      ForEach-Object { "$name $($_.Name) $($_.SwitchParameter)" }
  }; exit 0`;
  const rows = runPwsh(scratch(), script).toLowerCase().trim().split("\n");

  const wrong = rows.filter((row) => {
    const [name, parameter, isSwitch] = row.split(" ");
    const { positions, values } = cmdlets[name];
    return `${positions} ${values}`.split(/[ =*]/).includes(parameter) === (isSwitch === "true");
  });
  expect(rows.length).toBeGreaterThan(100);
  expect(wrong).toEqual([]);
});
