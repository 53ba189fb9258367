import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { CompiledRules } from "../src/model/compiled-rules.ts";
import type { Job } from "../src/model/hook-exchange.ts";
import { parsePolicy } from "../src/policy/parse.ts";
import { packageFile } from "../src/system/package-files.ts";
import { makeScratch, runOnce, type Scratch } from "./compare.ts";

const FILES_PER_FOLDER = 20;

/** A committed repository of this many files, with a `.env` and the runtime. */
export function makeRepository(files: number): Scratch {
  const scratch = makeScratch();
  for (let index = 0; index < files; index++) {
    const number = Math.floor(index / FILES_PER_FOLDER);
    const folder = join(scratch.project, number ? `src/${number % 50}/${number}` : "db/migrations");
    if (index % FILES_PER_FOLDER === 0) mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${index}.js`), "");
  }
  writeFileSync(join(scratch.project, ".env"), "API_KEY=sk_test_0000fake\nPORT=3000\n");
  writeFileSync(join(scratch.project, ".gitignore"), ".abp\n.env\n");
  // Git reads a file again on each look if it is as new as the index, so the index is made later.
  const commit =
    "git -c user.name=Bench -c user.email=bench@example.com -c gc.auto=0 commit -qm Start";
  runOnce(scratch, {
    command: ["sh", "-ec", `git init -qb topic; sleep 1; git add -A; ${commit}`],
  });
  mkdirSync(join(scratch.project, ".abp"));
  for (const name of ["runtime.cjs", "start.cjs", "hook.sh"])
    copyFileSync(packageFile("dist", name), join(scratch.project, ".abp", name));
  return scratch;
}

/** Makes a rule with these keys the only one, served by these jobs. */
export function setRule({ project }: Scratch, keys: string, jobs: Job[]): void {
  const target = { version: "2.1.358", options: {}, parts: 1, outputCap: null, guardedPaths: [] };
  const serves = Object.fromEntries(jobs.map((job) => [job, ["1"]]));
  const compiled: CompiledRules = {
    schema: 1,
    scope: "project",
    policyFile: "../ABP.md",
    policy: parsePolicy(`- A rule.\n  - ${keys}`, { file: "ABP.md", hash: "000000" }),
    targets: { "claude-code": { ...target, serves } },
  };
  writeFileSync(join(project, ".abp/rules.json"), JSON.stringify(compiled));
}
