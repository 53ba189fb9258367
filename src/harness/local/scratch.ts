import { mkdtempSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { errorCode } from "../../system/errors.ts";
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
    // Windows keeps a folder while a program that the CLI started runs in it. That must not lose the result.
    await rm(scratch, { recursive: true, force: true, maxRetries: 5 }).catch((error: unknown) => {
      if (errorCode(error) !== "EBUSY") throw error;
    });
  }
}
