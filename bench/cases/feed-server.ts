import { execFileSync } from "node:child_process";
import { packageFile } from "../../src/system/package-files.ts";
import type { Figure } from "../compare.ts";

export function measure(): Figure[] {
  const onNode24 = [packageFile("scripts", "node24.sh"), "node", "bench/feed-load.ts"];
  return JSON.parse(execFileSync("sh", onNode24, { encoding: "utf8" }));
}
