import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { CompiledRules } from "../../src/model/compiled-rules.ts";
import { parsePolicy } from "../../src/policy/parse.ts";
import { packageFile } from "../../src/system/package-files.ts";
import { type Figure, makeScratch, median, runOnce, type Scratch } from "../compare.ts";

const ROUNDS = 9;
const FILES_PER_FOLDER = 20;

const RULES = {
  "a folder": "kind: protect-path\n  - path: `db/migrations/`",
  "the policy": "kind: protect-policy",
  "a bare name": "kind: protect-path\n  - path: `*.lock`",
  "content, with no path": "kind: forbid-content\n  - pattern: `debugger`",
};

function makeRepository(files: number): Scratch {
  const scratch = makeScratch();
  for (let index = 0; index < files; index++) {
    const number = Math.floor(index / FILES_PER_FOLDER);
    const folder = join(scratch.project, number ? `src/${number % 50}/${number}` : "db/migrations");
    if (index % FILES_PER_FOLDER === 0) mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${index}.js`), "");
  }
  // Git reads a file again on each look if it is as new as the index, so the index is made later.
  const commit =
    "git -c user.name=Bench -c user.email=bench@example.com -c gc.auto=0 commit -qm Start";
  runOnce(scratch, {
    command: ["sh", "-ec", `git init -q; echo .abp > .gitignore; sleep 1; git add -A; ${commit}`],
  });
  mkdirSync(join(scratch.project, ".abp"));
  for (const name of ["runtime.cjs", "hook.sh"])
    copyFileSync(packageFile("dist", name), join(scratch.project, ".abp", name));
  return scratch;
}

/** The milliseconds that the hooks of one call take, with or without the report. */
function timeCall(scratch: Scratch, keys: string, reports: boolean): number {
  const target = { version: "2.1.295", options: {}, parts: 1, outputCap: null, guardedPaths: [] };
  const compiled: CompiledRules = {
    schema: 1,
    scope: "project",
    policyFile: "../ABP.md",
    policy: parsePolicy(`- A rule.\n  - ${keys}`, { file: "ABP.md", hash: "000000" }),
    targets: {
      "claude-code": { ...target, serves: { tool: ["1"], ...(reports && { changes: ["1"] }) } },
    },
  };
  writeFileSync(join(scratch.project, ".abp/rules.json"), JSON.stringify(compiled));
  const call = {
    session_id: "bench",
    cwd: scratch.project,
    tool_name: "Bash",
    tool_input: { command: "npm test" },
  };
  const hook = (job: string, event: string): number =>
    runOnce(scratch, {
      command: ["sh", join(scratch.project, ".abp/hook.sh"), "claude-code", job],
      input: JSON.stringify({ ...call, hook_event_name: event }),
    });
  return hook("tool", "PreToolUse") + (reports ? hook("changes", "PostToolUse") : 0);
}

export function measure(): Figure[] {
  const repositories = [makeRepository(1000), makeRepository(100_000)];
  return Object.entries(RULES).map(([name, keys]) => {
    const rounds = Array.from({ length: ROUNDS }, () =>
      repositories.map((each) => timeCall(each, keys, true) - timeCall(each, keys, false)),
    );
    const [small = 0, large = 0] = repositories.map((_, index) =>
      median(rounds.map((round) => round[index] ?? 0)),
    );
    return {
      name: `${name}: added at 100,000 files / at 1,000`,
      measured: `${(large / small).toFixed(2)}x (${large.toFixed(0)} / ${small.toFixed(0)} ms)`,
      target: "at most 3x",
      met: large <= 3 * small,
    };
  });
}
