import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { listUnignoredFiles, runGit } from "../../system/git.ts";
import { isObject, valueAt } from "../../system/json.ts";
import { tryReadJson } from "../../system/json-file.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";

export interface PackageManager {
  name: string;
  lockFile: string;
  manifest: string;
  /** The command that adds a dependency, where it differs from the one that installs them all. */
  add?: string;
}

/** What a repository shows about itself, which a rule's words may leave out. */
export interface Repository {
  /** Relative to its root. */
  files: string[];
  packageManagers: PackageManager[];
  /** The commands that run its scripts and make targets, by their names. */
  tasks: Map<string, string>;
  /** The text of the manifests at its root, which name its dependencies. */
  manifests: string;
  defaultBranch: string | undefined;
}

const PACKAGE_MANAGERS: PackageManager[] = [
  { name: "pnpm", lockFile: "pnpm-lock.yaml", manifest: "package.json", add: "pnpm add" },
  { name: "yarn", lockFile: "yarn.lock", manifest: "package.json", add: "yarn add" },
  { name: "bun", lockFile: "bun.lock", manifest: "package.json", add: "bun add" },
  { name: "npm", lockFile: "package-lock.json", manifest: "package.json" },
  { name: "uv", lockFile: "uv.lock", manifest: "pyproject.toml", add: "uv add" },
  { name: "poetry", lockFile: "poetry.lock", manifest: "pyproject.toml", add: "poetry add" },
  { name: "cargo", lockFile: "Cargo.lock", manifest: "Cargo.toml", add: "cargo add" },
  { name: "go", lockFile: "go.sum", manifest: "go.mod", add: "go get" },
  { name: "bundle", lockFile: "Gemfile.lock", manifest: "Gemfile", add: "bundle add" },
];

const LANGUAGES = [
  [".ts", ".tsx", ".js", ".jsx", ".mjs", ".mts"],
  [".java", ".kt"],
  [".c", ".h", ".cc", ".cpp"],
  ...".py .rs .go .rb .swift .cs .php .zig .ex .dart".split(" ").map((extension) => [extension]),
];

const readIfThere = (root: string, file: string): string =>
  tryOrUndefined(() => readFileSync(join(root, file), "utf8")) ?? "";

function listTasks(root: string, managers: PackageManager[]): Map<string, string> {
  const runner = managers.find(({ manifest }) => manifest === "package.json")?.name ?? "npm";
  const scripts = valueAt(tryReadJson(join(root, "package.json")), ["scripts"]);
  const targets = (file: string, program: string): [string, string][] => {
    const text = readIfThere(root, file);
    return (text.match(/^\w[\w-]*(?=:(?!=))/gm) ?? []).map((name) => [name, `${program} ${name}`]);
  };
  return new Map([
    ...Object.keys(isObject(scripts) ? scripts : {}).map((name): [string, string] => [
      name,
      `${runner} run ${name}`,
    ]),
    ...targets("justfile", "just"),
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

/** The extensions in use of the language that most of the source files are in. */
export function sourceExtensions({ files }: Repository): string[] {
  const extensions = files.map((file) => extname(file));
  const count = (language: string[]): number =>
    extensions.filter((each) => language.includes(each)).length;
  const [main = []] = LANGUAGES.toSorted((a, b) => count(b) - count(a));
  return main.filter((extension) => extensions.includes(extension));
}
