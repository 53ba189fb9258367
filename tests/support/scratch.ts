import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const CLI = resolve(import.meta.dirname, "../../dist/cli.cjs");

/** A scratch home and a scratch git project, removed when the test ends. */
export function scratch(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "abp-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const home = join(folder, "home");
  const project = join(folder, "my projéct");
  const bin = join(folder, "bin");
  for (const each of [home, project, bin]) mkdirSync(each);
  const env = {
    HOME: home,
    ABP_MANAGED_ROOT: join(folder, "root"),
    PATH: `${bin}:/usr/bin:/bin:${dirname(process.execPath)}`,
  };

  const run = (program, args, options = {}) => {
    const { status, stdout, stderr } = spawnSync(program, args, {
      cwd: project,
      encoding: "utf8",
      maxBuffer: 1 << 28,
      ...options,
      env: { ...env, ...options.env },
    });
    return { status, stdout, stderr };
  };
  const write = (path, content, mode) => {
    mkdirSync(dirname(resolve(project, path)), { recursive: true });
    writeFileSync(resolve(project, path), content, { mode });
  };

  run("git", ["init", "-q", "-b", "main"]);
  for (const [path, content] of Object.entries(files)) write(path, content);
  return {
    folder,
    home,
    project,
    /** First on PATH, for stand-in programs. */
    bin,
    env,
    run,
    write,
    read: (path) => readFileSync(resolve(project, path), "utf8"),
    abp: (args, options) => run(process.execPath, [CLI, ...args], options),
  };
}
