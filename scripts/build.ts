import { chmodSync, copyFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { compileCatalogue } from "../src/catalogue/compile.ts";
import { BUNDLES } from "./bundles.ts";

const catalogue = compileCatalogue();
rmSync("dist", { recursive: true, force: true });
await Promise.all(BUNDLES.map((bundle) => build(bundle)));
chmodSync("dist/cli.js", 0o755);
copyFileSync("src/runtime/hook.sh", "dist/hook.sh");
copyFileSync("src/runtime/managed-hook.sh", "dist/managed-hook.sh");
writeFileSync("dist/catalogue.json", JSON.stringify(catalogue));
