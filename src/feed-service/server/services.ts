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

/** An error's class, for the log. Its message can quote a key, a session or an email address. */
export function describeError(error: Error): { type: string; code: string } {
  const { type, code } = error as { type?: string; code?: string };
  return { type: type ?? error.name, code: code ?? "" };
}
