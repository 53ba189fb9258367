// Stands in for Claude Code: puts one call to the mod in this folder, and prints "ran" or its refusal.
import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";

const root = resolve(".claude/skills/abp");

async function stat(path) {
  const isLink = lstatSync(path).isSymbolicLink();
  if (!existsSync(path)) return { kind: "other", isLink };
  return { kind: statSync(path).isFile() ? "file" : "dir", isLink, realPath: realpathSync(path) };
}

async function list(folder) {
  return readdirSync(folder, { withFileTypes: true }).map((entry) => ({
    name: entry.name,
    kind: entry.isDirectory() ? "dir" : "other",
    isLink: entry.isSymbolicLink(),
  }));
}

const engine = {
  plugin: { root },
  env: { get: async (name) => process.env[name] },
  session: { cwd: async () => process.cwd(), root: async () => process.cwd() },
  clock: { after: () => ({ cancel() {} }) },
  fs: { read: async (path) => readFileSync(path, "utf8"), stat, list },
  process: { run: async ([program, ...args]) => spawnSync(program, args, { encoding: "utf8" }) },
};

const given = [engine, JSON.parse(process.argv[2]), async () => ({ result: "ran" })];
const { register } = await import(`${root}/hooks/register.js`);
register((_, hook) => ({
  async catch(onFailure) {
    const { deny, result } = await hook(...given).catch(() => onFailure(...given));
    process.stdout.write(deny ?? result);
  },
}));
