import { extname } from "pathe";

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

export const PACKAGE_MANAGERS: PackageManager[] = [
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

/** The extensions in use of the language that most of the source files are in. */
export function sourceExtensions({ files }: Repository): string[] {
  const extensions = files.map((file) => extname(file));
  const count = (language: string[]): number =>
    extensions.filter((each) => language.includes(each)).length;
  const [main = []] = LANGUAGES.toSorted((a, b) => count(b) - count(a));
  return main.filter((extension) => extensions.includes(extension));
}
