import type { Access } from "./access.ts";
import type { Licences } from "./licences.ts";
import type { Release } from "./release.ts";

/** What the routes are handed. */
export interface Services {
  licences: Licences;
  access: Access;
  release(): Release | undefined;
  now(): number;
  /** Is never given a key, a header, a query or a body. */
  log(event: string, details?: Record<string, string | number>): void;
}
