import { spawnSync } from "node:child_process";
import { relative } from "pathe";
import type { Plan } from "./plan.ts";

/** The files of a project install that Git ignores, and that a clone would therefore lack. */
export function ignoredByGit({ scope, root, installFolder, changes }: Plan): string[] {
  if (scope !== "project") return [];
  const paths = [...changes.map(({ path }) => path), `${installFolder}/lock.json`];
  const { stdout } = spawnSync("git", ["check-ignore", "-z", "--stdin"], {
    cwd: root,
    input: [...new Set(paths)].map((path) => `${relative(root, path)}\0`).join(""),
    encoding: "utf8",
    timeout: 10_000,
  });
  return stdout?.split("\0").filter(Boolean) ?? [];
}
