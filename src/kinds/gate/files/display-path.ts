import { relative } from "pathe";
import { UNKNOWN } from "../../../shell/line.ts";
import { isWithin } from "../../../system/paths.ts";
import type { World } from "../world.ts";

/** A path as a message shows it. */
export function displayPath(path: string, { projectRoot }: World): string {
  const short = isWithin(projectRoot, path) ? relative(projectRoot, path) || "." : path;
  return `\`${short.replaceAll(UNKNOWN, "…")}\``;
}
