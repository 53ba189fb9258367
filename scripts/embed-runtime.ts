import { createHash } from "node:crypto";
import { type BuildOptions, buildSync } from "esbuild";

/** The options that put the runtime at the end of its starter, `src/runtime/start.ts`. */
export function embeddedRuntime(options: BuildOptions): BuildOptions {
  const { outputFiles } = buildSync({
    ...options,
    entryPoints: ["src/runtime/main.ts"],
    format: "cjs",
    minify: true,
    write: false,
    // Code from a cache cannot use `import()`, and a template could hold a line break.
    supported: { "dynamic-import": false, "template-literal": false },
  });
  const source = `(function (require) {${outputFiles[0]?.text.trim()}})`;
  if (source.includes("\n")) throw new Error("The runtime's bundle must be one line.");
  const hash = createHash("sha256").update(source).digest("hex").slice(0, 16);
  const note =
    "// The code above runs the long line below, which is a comment so that Node need not compile it.";
  return {
    define: { RUNTIME_HASH: JSON.stringify(hash) },
    footer: { js: `${note}\nfunction embeddedRuntime() {\n//${source}\n}` },
  };
}
