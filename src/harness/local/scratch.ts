import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findIsolation, type Isolation } from "./isolation.ts";

/** Calls `work` with a temporary folder, and removes the folder even if `work` throws. */
export async function withScratchFolder<Result>(
  purpose: string,
  work: (scratch: string, isolation: Isolation) => Promise<Result>,
): Promise<Result> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), `abp-${purpose}-`)));
  try {
    return await work(scratch, findIsolation(scratch));
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
