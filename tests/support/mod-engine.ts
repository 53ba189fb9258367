// Stands in for Claude Code: puts one call to the mod in this folder, and prints "ran" or its refusal.
import { resolve } from "node:path";
import { list, read, run, stat } from "./mod-disk.ts";

const root = resolve(".claude/skills/abp");

const engine = {
  plugin: { root },
  env: { get: async (name) => process.env[name] },
  session: { cwd: async () => process.cwd(), root: async () => process.cwd() },
  clock: { after: () => ({ cancel() {} }) },
  fs: { read, stat, list },
  process: { run },
};

const given = [engine, JSON.parse(process.argv[2]), async () => ({ result: "ran" })];
const { register } = await import(`${root}/hooks/register.js`);
register((_, hook) => ({
  async catch(onFailure) {
    const { deny, result } = await hook(...given).catch(() => onFailure(...given));
    process.stdout.write(deny ?? result);
  },
}));
