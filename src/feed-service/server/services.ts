import type { AccessLookup } from "./access.ts";
import type { LicenceStore } from "./licences.ts";
import type { Release } from "./release.ts";

/** The dependencies of the routes. */
export interface Services {
  licences: LicenceStore;
  access: AccessLookup;
  release(): Release | undefined;
  now(): number;
  /** Callers must never pass a key, a header, a query or a body. */
  log(event: string, details?: Record<string, string | number>): void;
}
