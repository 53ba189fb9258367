import { statSync } from "node:fs";
import { join } from "node:path";
import { tryOrUndefined } from "../system/try-or-undefined.ts";

export const runtimeFile = (installFolder: string): string => join(installFolder, "runtime.cjs");

/** Differs once the install's runtime has been written again. Undefined if it is gone. */
export function runtimeStamp(installFolder: string): string | undefined {
  return tryOrUndefined(() => {
    const { ino, size, ctimeNs } = statSync(runtimeFile(installFolder), { bigint: true });
    return [ino, size, ctimeNs].join("-");
  });
}
