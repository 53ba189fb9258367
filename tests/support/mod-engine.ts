// Stands in for Claude Code: puts calls to the mod in this folder, and prints "ran" or the refusal for
// each. A call's `from` is the folder that the session's shell is in.
import { resolve } from "node:path";
import { list, read, run, stat } from "./mod-disk.ts";

const root = resolve(".claude/skills/abp");

const engineIn = (folder) => ({
  plugin: { root },
  env: { get: async (name) => process.env[name] },
  session: {
    // As slow as this, the mod has done all that it can before it knows the folder.
    cwd: () => new Promise((answer) => setTimeout(answer, 20, resolve(folder))),
    root: async () => process.cwd(),
  },
  clock: { after: () => ({ cancel() {} }) },
  fs: { read, stat, list },
  process: { run },
});

const { register } = await import(`${root}/hooks/register.js`);
register((_, hook) => ({
  async catch(onFailure) {
    const answers = [];
    for (const { from = ".", ...event } of [JSON.parse(process.argv[2])].flat()) {
      const given = [engineIn(from), event, async () => ({ result: "ran" })];
      const { deny, result } = await hook(...given).catch(() => onFailure(...given));
      answers.push(deny ?? result);
    }
    process.stdout.write(answers.join("\0"));
  },
}));
