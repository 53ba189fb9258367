import { InputError } from "../../src/system/errors.ts";

/** What differs from one deployment of the site to the next. */
export interface SiteSettings {
  /** Where the site is served. Its path is the base path, and ends in a slash. */
  address: URL;
  /** Where the paid feed is bought. */
  checkout: URL | undefined;
  /** The address below which the repository's files can be read. Ends in a slash. */
  source: URL | undefined;
  /** Whether the package is on npm. If not, the site serves it. */
  isOnNpm: boolean;
  /** The folder that is built and served. A build empties it first. */
  outDir: string;
}

type Environment = Record<string, string | undefined>;

function readUrl(environment: Environment, name: string): URL | undefined {
  const text = environment[name];
  if (!text) return undefined;
  const address = URL.parse(text);
  if (address && ["http:", "https:"].includes(address.protocol)) return address;
  throw new InputError(`${name} is "${text}". Give a whole address that starts with https://.`);
}

function readSwitch(environment: Environment, name: string): boolean {
  const text = environment[name] ?? "";
  if (/^(1|true)$/i.test(text)) return true;
  if (/^(0|false|)$/i.test(text)) return false;
  throw new InputError(`${name} is "${text}". Give 1 or 0.`);
}

function asFolder(address: URL): URL {
  return new URL(address.pathname.replace(/\/?$/, "/"), address);
}

/** Reads the `ABP_SITE_*` variables, which docs/website.md lists. */
export function readSettings(environment: Environment): SiteSettings {
  const source = readUrl(environment, "ABP_SITE_SOURCE_URL");
  return {
    address: asFolder(readUrl(environment, "ABP_SITE_URL") ?? new URL("http://localhost:4321")),
    checkout: readUrl(environment, "ABP_SITE_CHECKOUT_URL"),
    source: source && asFolder(source),
    isOnNpm: readSwitch(environment, "ABP_SITE_ON_NPM"),
    outDir: environment.ABP_SITE_OUT_DIR || "dist-site",
  };
}
