import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { fetchRelease } from "../../src/harness/releases/cache.ts";
import { test as base } from "./fixtures.ts";
import { ROOT } from "./site-under-test.ts";

export const NPM_RELEASES = { 10: "npm@10.9.11", 12: "npm@12.2.3" };

/** A registry on loopback that has only the package's own dependencies. */
async function startRegistry() {
  const readManifest = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const server = createServer(({ url }, response) => {
    const name = url.slice(1).replace(/\.tgz$/, "");
    if (!(name in readManifest(ROOT).dependencies)) return response.writeHead(404).end("{}");
    const folder = join(ROOT, "node_modules", name);
    if (url.endsWith(".tgz")) {
      const options = { maxBuffer: 1 << 26 };
      return response.end(execFileSync("tar", ["-czC", dirname(folder), name], options));
    }
    const { version } = readManifest(folder);
    const release = { name, version, dist: { tarball: `${address}${name}.tgz` } };
    const versions = { [version]: release };
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ name, "dist-tags": { latest: version }, versions }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}/`;
  return { address, close: () => server.close() };
}

export const test = base.extend({
  /**
   * `await stranger(12)` is a machine with an empty home, Node and that version of npm. Its `run` takes
   * a line and what is typed, and gives all that the line printed on its terminal.
   */
  stranger: async ({ scratch: { home, project } }, use) => {
    const registry = await startRegistry();
    await use(async (npmVersion) => {
      const bin = join(home, "bin");
      const npm = await fetchRelease(NPM_RELEASES[npmVersion]);
      mkdirSync(bin);
      symlinkSync(process.execPath, join(bin, "node"));
      for (const name of ["npm", "npx"])
        symlinkSync(join(npm, `bin/${name}-cli.js`), join(bin, name));
      const env = {
        HOME: home,
        PATH: `${bin}:/usr/bin:/bin`,
        NO_COLOR: "1",
        npm_config_prefix: home,
        npm_config_registry: registry.address,
        npm_config_update_notifier: "false",
      };
      const run = (line, { typed = "", wrapper = [], variables = {} } = {}) =>
        new Promise((resolve) => {
          const [program, ...args] = [...wrapper, "script", "-qec", line, "/dev/null"];
          const options = { cwd: project, env: { ...env, ...variables } };
          const child = execFile(program, args, options, (error, stdout, stderr) =>
            resolve({ status: error?.code ?? 0, output: stdout + stderr }),
          );
          child.stdout.on("data", (text) => {
            if (/Ok to proceed\? \(y\)/.test(text)) child.stdin.write("y\n");
            else if (/\[y\/n\] $/i.test(text)) child.stdin.write(`${typed}\n`);
          });
        });
      return { bin, run };
    });
    registry.close();
  },
});
