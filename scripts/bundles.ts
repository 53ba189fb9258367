import type { BuildOptions } from "esbuild";
import { NOTICES_FILE } from "./notices.ts";

const onNode20: BuildOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  outdir: "dist",
  logLevel: "warning",
  metafile: true,
};

// Bundled CommonJS dependencies call `require` for Node's own modules.
const REQUIRE =
  'import { createRequire as createRequireForBundle } from "node:module"; const require = createRequireForBundle(import.meta.url);';

export const ESM_ON_NODE_20: BuildOptions = { ...onNode20, format: "esm", banner: { js: REQUIRE } };

/** For a bundle that `install` copies out of the package. */
const LICENCES = `// The licences of the code in it are in the abp-recipes package, in ${NOTICES_FILE}.`;
// ESLint 9 reads no config below the project's root. It warns of a directive that silences nothing,
// so a rule that every bundle breaks is turned on first.
const NO_ESLINT = "/* eslint no-var: 2 */ /* eslint-disable */";
const MOD_HEADING = "// Part of the abp-recipes mod. Written by `abp-recipes install`.";
const RUNTIME_HEADING = "// The abp-recipes hook runtime. Written by `abp-recipes install`.";

/** A mod has no Node, so an import of one of Node's modules must fail the build. */
const asMod: BuildOptions = {
  ...onNode20,
  platform: "neutral",
  target: "es2022",
  format: "esm",
  banner: { js: `${MOD_HEADING}\n${NO_ESLINT}` },
};

export const BUNDLES: BuildOptions[] = [
  {
    ...asMod,
    entryPoints: { "mod/gate": "src/runtime/claude-code-mod/gate.ts" },
    minify: true,
    banner: { js: `${MOD_HEADING}\n${LICENCES}\n${NO_ESLINT}` },
  },
  // The entry is all that can reach the CLI, so it is left readable.
  {
    ...asMod,
    entryPoints: { "mod/register": "src/runtime/claude-code-mod/register.ts" },
    plugins: [
      {
        name: "gate-beside-entry",
        setup: (build) =>
          build.onResolve({ filter: /gate\.ts$/ }, () => ({ path: "./gate.js", external: true })),
      },
    ],
  },
  { ...ESM_ON_NODE_20, entryPoints: { index: "src/index.ts" } },
  { ...ESM_ON_NODE_20, entryPoints: { player: "src/harness/local/player.ts" }, minify: true },
  {
    ...onNode20,
    // The `.cjs` ending makes Node read it the same way whatever `package.json` lies above it.
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    minify: true,
    entryPoints: { runtime: "src/runtime/main.ts", start: "src/runtime/start-cached.ts" },
    // Code that `node:vm` runs has `require`, and no `import()`.
    supported: { "dynamic-import": false },
    banner: { js: `${RUNTIME_HEADING}\n${LICENCES}\n${NO_ESLINT}` },
  },
  {
    ...ESM_ON_NODE_20,
    entryPoints: { "cli/main": "src/cli/main.ts" },
    chunkNames: "cli/[name]-[hash]",
    // Each command loads only its own code. `resolve` takes 3.5 times an empty Node script, or 5.7 without.
    splitting: true,
    minify: true,
  },
];
