import { basename, dirname, join, normalize, resolve } from "pathe";
import type { Reader } from "../../kinds/second-reader/reader.ts";
import type { RunResult, World } from "../../kinds/world.ts";
import type { CompiledTarget } from "../compiled-rules.ts";
import type { Host } from "./host.ts";

const MAX_LINKS = 16;
const KEPT_CHARACTERS = 2000;

interface Install {
  projectRoot: string;
  policyFile: string;
  installFolder: string;
  target: CompiledTarget;
}

const nothing = (): undefined => undefined;

async function realPath(host: Host, path: string, links = 0): Promise<string> {
  const stat = await host.stat(path, { resolve: true }).catch(nothing);
  if (stat?.realPath || dirname(path) === path) return normalize(stat?.realPath ?? path);
  const folder = await realPath(host, dirname(path), links);
  if (!stat?.isLink || links >= MAX_LINKS) return join(folder, basename(path));
  // A link to a file that a write would create. A mod has no call that reads one.
  const { stdout } = await host.run(["readlink", path], { timeoutMs: 5000 });
  return realPath(host, resolve(folder, stdout.replace(/\n$/, "")), links + 1);
}

async function run(host: Host, script: string, cwd: string, seconds: number): Promise<RunResult> {
  const timeoutMs = seconds * 1000;
  const started = Date.now();
  try {
    const { exitCode, stdout, stderr } = await host.run(["sh", "-c", script], { cwd, timeoutMs });
    const output = (stdout + stderr).slice(-KEPT_CHARACTERS);
    return { passed: exitCode === 0, timedOut: false, output };
  } catch (error) {
    return { passed: false, timedOut: Date.now() - started >= timeoutMs, output: String(error) };
  }
}

function readerOf(host: Host, { policyFile, target }: Install): Reader {
  return {
    policyFile,
    async ask(question) {
      const seconds = target.readerSeconds ?? question.seconds;
      const completion = await host.complete({ ...question, seconds });
      if (completion.isAnswered) return completion.text;
      throw new Error(`the model did not answer (${completion.reason})`);
    },
  };
}

/** The world of the mod, in which all I/O goes through the CLI. */
export function modWorld(host: Host, install: Install): World {
  const { projectRoot, policyFile, installFolder, target } = install;
  const notCarried = (kind: string): never => {
    throw new Error(`the mod does not carry ${kind}`);
  };
  return {
    projectRoot: resolve(projectRoot),
    home: resolve(host.home),
    policyPaths: [policyFile, installFolder, ...target.guardedPaths],
    async stat(path) {
      const stat = await host.stat(path, { resolve: false }).catch(nothing);
      if (!stat || (stat.isLink && stat.kind === "other")) return undefined;
      return { isFolder: stat.kind === "dir", size: stat.size, modified: stat.mtimeMs };
    },
    async list(folder) {
      const entries = await host.list(folder).catch(() => []);
      return entries.map(({ name, kind }) => ({ name, isFolder: kind === "dir" }));
    },
    async read(path) {
      // Never a pipe or a device, which could keep the mod waiting.
      const stat = await host.stat(path, { resolve: false }).catch(nothing);
      return stat?.kind === "file" ? host.read(path).catch(nothing) : undefined;
    },
    realPath: (path) => realPath(host, path),
    run: (script, { cwd, seconds }) => run(host, script, cwd, seconds),
    reader: readerOf(host, install),
    matchesOf: () => notCarried("forbid-content"),
    freshAfter: () => notCarried("write-first"),
  };
}
