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

export const LANGUAGES = {
  typescript: [".ts", ".tsx", ".mts"],
  javascript: [".js", ".jsx", ".mjs"],
  python: [".py"],
  rust: [".rs"],
  go: [".go"],
  ruby: [".rb"],
  java: [".java"],
  kotlin: [".kt"],
  swift: [".swift"],
  c: [".c", ".h", ".cc", ".cpp"],
  csharp: [".cs"],
  php: [".php"],
  zig: [".zig"],
  elixir: [".ex"],
  dart: [".dart"],
};

export type Language = keyof typeof LANGUAGES;

/** Globs for the source files that the repository has in these languages, or in any. */
export function sourceGlobs({ files }: Repository, languages?: Language[]): string[] {
  const inUse = new Set(files.map((file) => extname(file)));
  return (languages?.map((name) => LANGUAGES[name]) ?? Object.values(LANGUAGES))
    .flat()
    .filter((extension) => inUse.has(extension))
    .map((extension) => `*${extension}`);
}

const TEST_GLOBS = ["test/", "tests/", "__tests__/", "*.test.*", "*.spec.*", "*_test.*", "test_*"];

/** Those of the globs that a file of the repository fits. Each has at most a `*` at either end. */
export function globsInUse({ files }: Repository, globs: string[]): string[] {
  return globs.filter((glob) => {
    const part = `/${glob}`.replace(/^\/\*|\*$/g, "");
    return files.some((file) => `/${file}`.includes(part));
  });
}

export const testGlobs = (repository: Repository): string[] => globsInUse(repository, TEST_GLOBS);
