import { spawn } from "node:child_process";
import { once } from "node:events";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished } from "vitest";
import { stringify } from "yaml";

const PUBLISHER = resolve(import.meta.dirname, "../../src/feed-service/publisher/main.ts");
const SERVER = resolve(import.meta.dirname, "../../src/feed-service/server/main.ts");

/** The real publisher and server, as processes, with their files in a scratch folder. */
export function feedOperator(box) {
  const file = (name) => join(box.folder, name);
  const env = { ABP_FEED_DATABASE: file("feed.sqlite"), ABP_FEED_PORT: "0" };
  const run = (program, args) => box.run(process.execPath, [program, ...args], { env });
  const outputOf = ({ status, stdout, stderr }) => {
    expect(status, stderr).toBe(0);
    return stdout.trim();
  };
  const server = (...args) => outputOf(run(SERVER, args));
  const publisher = (...args) => outputOf(run(PUBLISHER, args));

  return {
    file,
    server,
    publisher,
    release(catalogue, { advisories = [], keyFile = file("key.json"), key } = {}) {
      box.write(file("catalogue.json"), JSON.stringify(catalogue));
      box.write(file("advisories.yaml"), stringify({ schema: 1, advisories }));
      const inputs = [
        "--catalogue",
        file("catalogue.json"),
        "--advisories",
        file("advisories.yaml"),
      ];
      publisher("publish", "--key-file", keyFile, "--out", file("feed.jws"), ...inputs);
      server("release", file("feed.jws"), ...(key ? ["--key", key] : []));
    },
    async start(more = {}) {
      const child = spawn(process.execPath, [SERVER], { env: { ...box.env, ...env, ...more } });
      const exited = once(child, "exit");
      onTestFinished(() => void child.kill("SIGKILL"));
      let log = "";
      for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (text) => {
          log += text;
        });
      }
      const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
      expect(`${line}`, log).toContain("listening");
      return {
        origin: `http://127.0.0.1:${JSON.parse(line).port}`,
        log: () => log,
        stop: async (signal) => child.kill(signal) && (await exited)[0],
      };
    },
  };
}
