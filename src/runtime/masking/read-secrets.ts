import { readFileSync, statSync } from "node:fs";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import type { Entry } from "./entries.ts";
import { withSpellings } from "./masker.ts";
import type { RuleFiles } from "./secret-files.ts";
import { findSecrets } from "./secret-values.ts";
import { MAX_SECRET_BYTES } from "./state.ts";

function readText(path: string): string[] {
  const bytes = tryOrUndefined(() => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_SECRET_BYTES ? readFileSync(path) : undefined;
  });
  return bytes && !bytes.includes(0) ? [bytes.toString()] : [];
}

/** The secrets that the files hold now, in each spelling. */
export function readSecrets(files: RuleFiles[]): Entry[] {
  return withSpellings(
    files.flatMap(({ covered, examples }) =>
      findSecrets(covered.flatMap(readText), examples.flatMap(readText)),
    ),
  );
}
