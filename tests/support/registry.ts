import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loopbackServer } from "./loopback.ts";

/** A registry on loopback in which every package has these releases. Each only prints its version and exits. */
export async function mockRegistry(box, { versions, latest, isTampered = false }) {
  const tarballs = new Map();
  for (const version of versions) {
    const manifest = {
      name: "stand-in",
      version,
      scripts: { postinstall: "exit 1", prepack: "exit 1" },
    };
    box.write("../package/package.json", JSON.stringify(manifest));
    box.write("../package/claude", `#!/bin/sh\necho "stand-in ${version}" >&2\nexit 1\n`, 0o755);
    box.run("tar", ["-czf", "release.tgz", "package"], { cwd: box.folder });
    tarballs.set(version, readFileSync(join(box.folder, "release.tgz")));
  }
  const requests = [];
  const origin = await loopbackServer(({ url }, response) => {
    const name = decodeURIComponent(url.slice(1));
    requests.push(name);
    if (name.endsWith(".tgz"))
      return response.end(tarballs.get(isTampered ? versions[0] : name.slice(0, -4)));
    const manifests = versions.map((version) => {
      const integrity = `sha512-${createHash("sha512").update(tarballs.get(version)).digest("base64")}`;
      return [version, { name, version, dist: { integrity, tarball: `${origin}/${version}.tgz` } }];
    });
    response.setHeader("content-type", "application/json");
    response.end(
      JSON.stringify({
        name,
        "dist-tags": { latest: latest },
        versions: Object.fromEntries(manifests),
      }),
    );
  });
  const env = {
    ...box.env,
    npm_config_registry: origin,
    npm_config_update_notifier: "false",
    npm_config_fetch_retries: "0",
  };
  return { env, requests };
}
