import type { AccessLookup } from "./access.ts";
import type { Licences } from "./licences.ts";
import type { Release } from "./release.ts";

/** The dependencies of the routes. */
export interface Services {
  licences: Licences;
  access: AccessLookup;
  release(): Release | undefined;
  now(): number;
  /** Callers must never pass a key, a header, a query or a body. */
  log(event: string, details?: Record<string, string | number>): void;
}
