import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { compileCatalogue } from "../src/lab/catalogue/compile.ts";
import { LAUNCHERS_FOLDER, renderLauncher } from "../src/lab/launchers.ts";
import { BUNDLES } from "./bundles.ts";
import { licenceNotices, NOTICES_FILE } from "./notices.ts";

const catalogue = compileCatalogue();
rmSync("dist", { recursive: true, force: true });
const results = await Promise.all(BUNDLES.map((bundle) => build(bundle)));
writeFileSync("dist/cli.cjs", '#!/usr/bin/env node\nimport("./cli/main.js");\n', { mode: 0o755 });
for (const name of readdirSync(LAUNCHERS_FOLDER))
  writeFileSync(`dist/${name}`, renderLauncher(name));
writeFileSync("dist/catalogue.json", JSON.stringify(catalogue));
writeFileSync(NOTICES_FILE, licenceNotices(results.flatMap(({ metafile }) => metafile ?? [])));
