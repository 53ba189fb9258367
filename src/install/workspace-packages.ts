import { existsSync } from "node:fs";
import { dirname, join, normalize } from "pathe";
import picomatch from "picomatch/posix.js";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { listUnignoredFiles } from "../system/git.ts";
import type { Json } from "../system/json.ts";
import { valueAt } from "../system/json.ts";
import { readRegularFile } from "../system/regular-files.ts";
import { tryOrUndefined } from "../system/try-or-undefined.ts";

/** One way in which a repository declares its packages. */
interface Convention {
  declaredIn: string;
  /** The file that makes a folder a package. */
  manifest: string;
  /** The packages' globs. One that starts with `!` leaves packages out. */
  readGlobs(text: string): string[];
}

const strings = (list: Json | undefined): string[] =>
  Array.isArray(list) ? list.filter((item) => typeof item === "string") : [];

const tomlMembers =
  (...table: string[]) =>
  (text: string): string[] => {
    const workspace = valueAt(parseToml(text) as Json, table);
    const excluded = strings(valueAt(workspace, ["exclude"])).map((glob) => `!${glob}`);
    return [...strings(valueAt(workspace, ["members"])), ...excluded];
  };

function npmWorkspaces(text: string): string[] {
  const workspaces = valueAt(JSON.parse(text), ["workspaces"]);
  return strings(valueAt(workspaces, ["packages"]) ?? workspaces);
}

function goWorkspaceModules(text: string): string[] {
  const directives = text.replace(/\/\/.*/g, "").matchAll(/^\s*use\s*(?:\(([^)]*)\)|(.+))/gm);
  return [...directives]
    .flatMap(([, block, single]) => (block ?? single ?? "").split("\n"))
    .map((line) => line.trim().replace(/^["`]|["`]$/g, ""))
    .filter(Boolean);
}

const CONVENTIONS: Convention[] = [
  { declaredIn: "package.json", manifest: "package.json", readGlobs: npmWorkspaces },
  {
    declaredIn: "pnpm-workspace.yaml",
    manifest: "package.json",
    readGlobs: (text) => strings(valueAt(parseYaml(text), ["packages"])),
  },
  { declaredIn: "Cargo.toml", manifest: "Cargo.toml", readGlobs: tomlMembers("workspace") },
  {
    declaredIn: "pyproject.toml",
    manifest: "pyproject.toml",
    readGlobs: tomlMembers("tool", "uv", "workspace"),
  },
  { declaredIn: "go.work", manifest: "go.mod", readGlobs: goWorkspaceModules },
];

/** A workspace such as `frontend/` counts. A deeper one is most often a test fixture or an example. */
const isNearRoot = (folder: string): boolean => !folder.includes("/");

const FILE_NAMES = [
  ...new Set(CONVENTIONS.flatMap(({ declaredIn, manifest }) => [declaredIn, manifest])),
];

/**
 * The folders of the packages that any workspace among `files` declares, sorted. A declaration that
 * does not parse declares none, as its own tool would not read it either.
 */
export function declaredPackages(files: string[], read: (file: string) => string): string[] {
  const foldersWith = (name: string): string[] =>
    files
      .filter((file) => `/${file}`.endsWith(`/${name}`) && !/(^|\/)node_modules\//.test(file))
      .map(dirname);

  const packages = CONVENTIONS.flatMap(({ declaredIn, manifest, readGlobs }) =>
    foldersWith(declaredIn)
      .filter(isNearRoot)
      .flatMap((root) => {
        const globs = tryOrUndefined(() => readGlobs(read(join(root, declaredIn)))) ?? [];
        if (globs.length === 0) return [];
        const fromProject = (glob: string): string =>
          normalize(join(root, glob)).replace(/(?<=.)\/$/, "");
        const included = globs.filter((glob) => !glob.startsWith("!")).map(fromProject);
        const excluded = globs
          .filter((glob) => glob.startsWith("!"))
          .map((glob) => fromProject(glob.slice(1)));
        const isMember = picomatch(included, { ignore: excluded });
        return [root, ...foldersWith(manifest).filter((folder) => isMember(folder))];
      }),
  );
  return [...new Set(packages)].filter((folder) => folder !== ".").sort();
}

/** The packages of the project at `root`. One that has an install of its own is left to it. */
export function findWorkspacePackages(root: string): string[] {
  const files = listUnignoredFiles(root, ...FILE_NAMES.map((name) => `*${name}`)) ?? [];
  const read = (file: string): string =>
    new TextDecoder().decode(readRegularFile(join(root, file)));
  return declaredPackages(files, read).filter(
    (folder) => existsSync(join(root, folder)) && !existsSync(join(root, folder, ".abp")),
  );
}
