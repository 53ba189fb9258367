import { chmodSync, copyFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { BUNDLES } from "./bundles.ts";

rmSync("dist", { recursive: true, force: true });
await Promise.all(BUNDLES.map((bundle) => build(bundle)));
chmodSync("dist/cli.js", 0o755);
copyFileSync("src/runtime/hook.sh", "dist/hook.sh");
