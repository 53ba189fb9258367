import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { promisify } from "node:util";
import { againstEmptyNode, CLI, type Figure, makeScratch } from "../compare.ts";
import { signedCatalogue } from "../signed-catalogue.ts";

export async function measure(): Promise<Figure[]> {
  const scratch = makeScratch();
  const { signed, key } = await signedCatalogue();
  const server = createServer((_, response) => response.end(signed));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  await promisify(execFile)(process.execPath, [CLI, "feed", "add", url, "--key", key], {
    cwd: scratch.project,
    env: { ...scratch.env, ABP_FEED_TOKEN: "any" },
  }).finally(() => server.close());

  const command = [process.execPath, CLI, "resolve", "--claude", "latest"];
  // Both go through `env`, so that they differ only in whether the subscription is found.
  return againstEmptyNode(scratch, [
    {
      name: "resolve, with no feed",
      command: ["env", `XDG_CONFIG_HOME=${scratch.project}`, ...command],
    },
    { name: "resolve, with a stored feed", command: ["env", ...command] },
  ]);
}
