import { chmodSync, copyFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { compileCatalogue } from "../src/catalogue/compile.ts";
import { BUNDLES, onNode20 } from "./bundles.ts";
import { NOTICES_FILE, noticesOf } from "./notices.ts";
import { buildSplit } from "./split-bundle.ts";

/** A single wide letter would make every command decode the file the slow way, at twice the size. */
function asciiJson(value: object): string {
  const escaped = (letter: string): string =>
    `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[\u0080-\uffff]/g, escaped);
}

const catalogue = compileCatalogue();
rmSync("dist", { recursive: true, force: true });
const results = await Promise.all([
  buildSplit("src/cli/main.ts", "cli", { ...onNode20, minify: true }),
  ...BUNDLES.map((bundle) => build(bundle)),
]);
chmodSync("dist/cli.cjs", 0o755);
copyFileSync("src/runtime/hook.sh", "dist/hook.sh");
copyFileSync("src/runtime/managed-hook.sh", "dist/managed-hook.sh");
writeFileSync("dist/catalogue.json", asciiJson(catalogue));
writeFileSync(NOTICES_FILE, noticesOf(results.flat().flatMap(({ metafile }) => metafile ?? [])));
