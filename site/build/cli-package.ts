import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sha256 } from "../../src/system/hash.ts";
import { shellQuote } from "../../src/system/shell-quote.ts";
import type { SiteSettings } from "./settings.ts";

/** How a visitor gets the CLI. */
export interface CliDelivery {
  /** What a line starts with, to fetch the CLI and run it. */
  launcher: string;
  /** The line that puts it on PATH. */
  globalInstall: string;
  /** The tarballs that the site serves, by their names without `.tgz`. */
  tarballs: Record<string, Uint8Array<ArrayBuffer>>;
}

const NAME = "abp-recipes";
/** From version 12, npm refuses a tarball's address without this. Older ones ignore it. */
const ALLOW_ADDRESS = "--allow-remote=root";

/** The checkout's package. `npm pack` builds it first, unless `npm test` has done so. */
function packCheckout(): Uint8Array<ArrayBuffer> {
  const folder = mkdtempSync(join(tmpdir(), "abp-pack-"));
  try {
    const options = process.env.ABP_BUILT ? ["--ignore-scripts"] : [];
    execFileSync("npm", ["pack", "--loglevel=error", "--pack-destination", folder, ...options]);
    return readFileSync(join(folder, readdirSync(folder)[0] ?? ""));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function deliverCli({ address, isOnNpm }: SiteSettings): CliDelivery {
  if (isOnNpm) {
    return { launcher: `npx ${NAME}`, globalInstall: `npm install --global ${NAME}`, tarballs: {} };
  }
  const tarball = packCheckout();
  // npx never fetches an address twice, so the one that it gets changes with the content.
  const nameByContent = `${NAME}-${sha256(tarball).slice(0, 8)}`;
  const source = (name: string): string =>
    `${ALLOW_ADDRESS} ${shellQuote(new URL(`${name}.tgz`, address).href)}`;
  return {
    launcher: `npx ${source(nameByContent)}`,
    globalInstall: `npm install --global ${source(NAME)}`,
    tarballs: { [NAME]: tarball, [nameByContent]: tarball },
  };
}
