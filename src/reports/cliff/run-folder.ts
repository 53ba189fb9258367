import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../system/atomic-write.ts";
import { InputError } from "../../system/errors.ts";
import { ensureFolder } from "../../system/regular-files.ts";
import { cliffPage } from "./cliff-page.ts";
import type { CliffResult, RunLog } from "./result.ts";

const FILES = { result: "result.json", report: "report.html", log: "run.jsonl" };

export interface RunFolder {
  report: string;
  log: RunLog;
  /** Replaces the result and the report, each atomically. */
  save(result: CliffResult): void;
}

/** Opens a run's output folder. Never overwrites an earlier run, which may have cost money. */
export function openRunFolder(folder: string): RunFolder {
  const taken = Object.values(FILES).find((name) => existsSync(join(folder, name)));
  if (taken)
    throw new InputError(`It already holds ${taken}. Give --out another folder.`, { file: folder });
  ensureFolder(folder);
  const write = (name: string, text: string): void => writeAtomically(join(folder, name), text);
  return {
    report: join(folder, FILES.report),
    log(entry) {
      const line = JSON.stringify({ schema: 1, at: new Date(), ...entry });
      appendFileSync(join(folder, FILES.log), `${line}\n`);
    },
    save(result) {
      write(FILES.result, `${JSON.stringify({ schema: 1, ...result }, null, 2)}\n`);
      write(FILES.report, cliffPage(result));
    },
  };
}
