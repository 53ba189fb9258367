import type { Batch } from "../../kinds/gate/world.ts";
import type { Host } from "./host.ts";

const END = "end";
const TIMEOUT_MILLISECONDS = 5000;

/** Prints each entry, and a folder twice, since only GNU's `find` can print a type. */
const SCRIPT = `find "$@" -mindepth 1 -maxdepth 1 -print0 -type d -print0 && printf ${END}`;

/** Lists folders with one process, which is far quicker than a request to the CLI for each. */
export async function listMany(
  host: Pick<Host, "run">,
  folders: string[],
): Promise<Batch | undefined> {
  const result = await host
    .run(["sh", "-c", SCRIPT, "sh", ...folders], { timeoutMs: TIMEOUT_MILLISECONDS })
    .catch(() => undefined);
  const printed = result?.stdout.split("\0");
  // The mark is missing if `find` failed, or the CLI cut its output short.
  if (printed?.pop() !== END) return undefined;
  const batch: Batch = { paths: [], folders: new Set() };
  for (const path of printed) {
    if (path === batch.paths.at(-1)) batch.folders.add(path);
    else batch.paths.push(path);
  }
  return batch;
}
