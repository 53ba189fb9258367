import { satteri } from "@astrojs/markdown-satteri";
import mdx from "@astrojs/mdx";
import sitemap from "@astrojs/sitemap";
import { defineConfig, passthroughImageService } from "astro/config";
import { manualPlugin } from "./site/build/manual-plugin.ts";
import { searchIndex } from "./site/build/search-index.ts";
import { readSettings } from "./site/build/settings.ts";

const { address, source, outDir } = readSettings(process.env);

export default defineConfig({
  site: address.origin,
  base: address.pathname,
  srcDir: "site",
  publicDir: "site/public",
  outDir,
  // Both caches default to node_modules, which several checkouts may share.
  cacheDir: ".astro/cache",
  vite: { cacheDir: ".astro/vite" },
  trailingSlash: "always",
  compressHTML: true,
  devToolbar: { enabled: false },
  image: { service: passthroughImageService() },
  markdown: {
    processor: satteri({
      features: { smartPunctuation: false },
      hastPlugins: [manualPlugin(new URL(".", import.meta.url), source)],
    }),
    shikiConfig: { theme: "css-variables" },
  },
  integrations: [mdx(), sitemap(), searchIndex()],
});
