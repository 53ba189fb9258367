import { relative } from "pathe";
import { filterIgnored } from "../system/git.ts";
import type { Plan } from "./plan.ts";

/** The files of a project install that Git ignores, and that a clone would therefore lack. */
export function ignoredByGit({ scope, root, installFolder, changes }: Plan): string[] {
  if (scope !== "project") return [];
  const paths = [...changes.map(({ path }) => path), `${installFolder}/lock.json`];
  return filterIgnored(
    root,
    [...new Set(paths)].map((path) => relative(root, path)),
  );
}
