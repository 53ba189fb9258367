import { readFileSync } from "node:fs";
import { join } from "node:path";
import { listUnignoredFiles, runGit } from "../../system/git.ts";
import { isObject, valueAt } from "../../system/json.ts";
import { tryReadJson } from "../../system/json-file.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { PACKAGE_MANAGERS, type PackageManager, type Repository } from "./repository.ts";

const readIfThere = (root: string, file: string): string =>
  tryOrUndefined(() => readFileSync(join(root, file), "utf8")) ?? "";

/** The tasks that a toolchain has in every project. */
const STANDARD_TASKS: Record<string, Record<string, string>> = {
  cargo: { test: "cargo test", lint: "cargo clippy", format: "cargo fmt" },
  go: { test: "go test ./..." },
};

function listTasks(root: string, managers: PackageManager[]): Map<string, string> {
  const runner = managers.find(({ manifest }) => manifest === "package.json")?.name ?? "npm";
  const scripts = valueAt(tryReadJson(join(root, "package.json")), ["scripts"]);
  const targets = (file: string, program: string): [string, string][] => {
    const text = readIfThere(root, file);
    return (text.match(/^\w[\w-]*(?=:(?!=))/gm) ?? []).map((name) => [name, `${program} ${name}`]);
  };
  const standard = managers.flatMap(({ name }) => Object.entries(STANDARD_TASKS[name] ?? {}));
  return new Map([
    ...standard,
    ...Object.keys(isObject(scripts) ? scripts : {}).map((name): [string, string] => [
      name,
      `${runner} run ${name}`,
    ]),
    ...targets("justfile", "just"),
    ...targets("Justfile", "just"),
    ...targets("Makefile", "make"),
  ]);
}

function findDefaultBranch(root: string): string | undefined {
  const remote = runGit(root, ["symbolic-ref", "--short", "refs/remotes/origin/HEAD"]);
  if (remote) return remote.trim().replace(/^origin\//, "");
  const local = runGit(root, [
    "branch",
    "--list",
    "--format=%(refname:short)",
    "main",
    "master",
    "trunk",
  ]);
  return local?.split("\n")[0] || undefined;
}

export function readRepository(root: string, files = listUnignoredFiles(root) ?? []): Repository {
  const packageManagers = PACKAGE_MANAGERS.filter(({ lockFile }) => files.includes(lockFile));
  const tasks = listTasks(root, packageManagers);
  const manifests = ["package.json", "pnpm-workspace.yaml", "pyproject.toml"]
    .map((file) => readIfThere(root, file))
    .join("\n");
  return { files, packageManagers, tasks, manifests, defaultBranch: findDefaultBranch(root) };
}
