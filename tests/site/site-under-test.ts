import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");

/** The whole suite runs below a base path, which is the harder case. */
export const BASE_PATH = "/some/where/";

/** Not dist-site/, which may be waiting to be deployed. */
export const OUT_DIR = join(ROOT, "test-results/site-build");

/** Linked to, and never requested. */
export const CHECKOUT_URL = "https://feed.example/checkout";
