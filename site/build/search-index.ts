import { fileURLToPath } from "node:url";
import type { AstroIntegration } from "astro";
import { close, createIndex } from "pagefind";

/** Writes Pagefind's index of the built pages beside them. */
export function searchIndex(): AstroIntegration {
  return {
    name: "search-index",
    hooks: {
      "astro:build:done": async ({ dir }) => {
        const { index, errors } = await createIndex();
        const added = await index?.addDirectory({ path: fileURLToPath(dir) });
        const outputPath = fileURLToPath(new URL("pagefind", dir));
        const written = await index?.writeFiles({ outputPath });
        await close();
        const allErrors = [errors, added?.errors ?? [], written?.errors ?? []].flat();
        if (allErrors.length > 0)
          throw new Error(`The search index failed: ${allErrors.join("; ")}`);
      },
    },
  };
}
