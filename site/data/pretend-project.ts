import { fillGlob } from "../../src/kinds/gate/files/fill-glob.ts";
import { memoryWorld } from "../../src/kinds/gate/memory-world.ts";
import type { World } from "../../src/kinds/gate/world.ts";
import { KINDS } from "../../src/kinds/kinds.ts";
import type { Rule } from "../../src/model/policy.ts";
import { PLATFORMS } from "../../src/platforms/platforms.ts";
import { PACKAGE_MANAGERS, type Repository } from "../../src/policy/init/repository.ts";

/** The paths that a visitor has listed, one a line. */
export function listedPaths(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.trim().replaceAll("\\", "/").replace(/^\.\//, ""))
    .filter(Boolean);
}

/** It has only the listed files. A guessed language or lock file would give rules that guard nothing. */
export function pretendRepository(files: string[]): Repository {
  const packageManagers = PACKAGE_MANAGERS.filter(({ lockFile }) => files.includes(lockFile));
  return { files, packageManagers, tasks: new Map(), manifests: "", defaultBranch: undefined };
}

function namedPaths({ kind, params }: Rule): string[] {
  return Object.entries(KINDS[kind].parameters)
    .filter(([, { type }]) => type === "glob" || type === "path")
    .flatMap(([name]) => params[name] ?? [])
    .map(fillGlob);
}

/** The files of the pretend project: those listed, and one for each path that a rule names. */
export function pretendFiles(rules: Rule[], listed: string[]): string[] {
  const paths = ["ABP.md", ...listed, ...rules.flatMap(namedPaths)].map((path) =>
    path.replace(/\/$/, "/x"),
  );
  return [...new Set(paths)].filter((path) => !paths.some((other) => other.startsWith(`${path}/`)));
}

/** A project on branch main that holds these files. */
export function pretendWorld(files: string[]): World {
  const { home, policyPaths } = memoryWorld();
  const texts = files.map((path) => [path.replace(/^~(?=\/)/, home), "KEY=1\n"]);
  const settings = Object.values(PLATFORMS).flatMap(({ config }) => config.guardedPaths);
  return {
    ...memoryWorld({ ...Object.fromEntries(texts), ".git/HEAD": "ref: refs/heads/main" }),
    policyPaths: [...policyPaths, ...settings],
  };
}
