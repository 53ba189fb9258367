import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";

export const NOTICES_FILE = "dist/THIRD-PARTY-NOTICES.txt";

function packageNotice(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)(\.|$)/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}

/** The licence of every package that went into these bundles. */
export function licenceNotices(metafiles: Metafile[]): string {
  const folders = metafiles
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const notices = [...new Set([...new Set(folders)].map(packageNotice))].sort();
  const heading = "The bundles of abp-recipes hold code of these packages.";
  return `${[heading, ...notices].join(`\n\n${"-".repeat(80)}\n`)}\n`;
}
