// Stands in for the requests by which a mod reaches the disk.
import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";

export async function stat(path) {
  const isLink = lstatSync(path).isSymbolicLink();
  if (!existsSync(path)) return { kind: "other", isLink };
  return { kind: statSync(path).isFile() ? "file" : "dir", isLink, realPath: realpathSync(path) };
}

export async function list(folder) {
  return readdirSync(folder, { withFileTypes: true }).map((entry) => ({
    name: entry.name,
    kind: entry.isDirectory() ? "dir" : "other",
    isLink: entry.isSymbolicLink(),
  }));
}

export const read = async (path) => readFileSync(path, "utf8");

export async function run([program, ...args], { cwd }) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: "utf8" });
  return { exitCode: status, stdout, stderr };
}
