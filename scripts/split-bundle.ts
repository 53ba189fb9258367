import { basename, dirname, resolve } from "node:path";
import { type BuildOptions, type BuildResult, build, type Plugin } from "esbuild";

/** Large enough to be worth one copy for all the bundles that need it. */
const SHARED_PACKAGES = /^zod$/;

// CommonJS has no `import.meta`.
const META_URL = 'const metaUrl = require("node:url").pathToFileURL(__filename).href;';

/**
 * Bundles a program as CommonJS, with a file of its own for each dynamic import.
 *
 * esbuild splits only ES modules, and into dozens of small chunks. On Node 20, loading those takes
 * longer than all the rest of `resolve`. Here each file is whole, so small modules stand in several.
 */
export async function buildSplit(
  entry: string,
  name: string,
  options: BuildOptions,
): Promise<BuildResult[]> {
  const started = new Map<string, Promise<BuildResult>>();

  function start(source: string, file: string, heading = ""): void {
    if (started.has(file)) return;
    const building = build({
      ...options,
      entryPoints: { [file]: source },
      format: "cjs",
      outExtension: { ".js": ".cjs" },
      supported: { "dynamic-import": false },
      define: { "import.meta.url": "metaUrl" },
      banner: { js: `${heading}"use strict";${META_URL}` },
      plugins: [splitter],
    });
    started.set(file, building);
  }

  const splitter: Plugin = {
    name: "split",
    setup({ onResolve }) {
      onResolve({ filter: /\.ts$/ }, ({ kind, path, resolveDir }) => {
        if (kind !== "dynamic-import") return undefined;
        const source = resolve(resolveDir, path);
        const file = `${basename(dirname(source))}-${basename(source, ".ts")}`;
        start(source, file);
        return { path: `./${file}.cjs`, external: true };
      });
      onResolve({ filter: SHARED_PACKAGES }, ({ kind, path }) => {
        if (kind === "entry-point") return undefined;
        start(path, path);
        return { path: `./${path}.cjs`, external: true };
      });
    },
  };

  start(entry, name, "#!/usr/bin/env node\n");
  // A map's iterator takes in the builds that these start in their turn.
  const results: BuildResult[] = [];
  for (const building of started.values()) results.push(await building);
  return results;
}
