import { normalize } from "pathe";

/** A glob with each wildcard filled in, and with no leading slash. A folder keeps its last slash. */
export function fillGlob(glob: string): string {
  return normalize(
    glob
      .replace(/\{([^,}]*)[^}]*\}/g, "$1")
      .replace(/\*\*\//g, "")
      .replace(/\*+|\?/g, "x")
      .replace(/^\/+/, ""),
  );
}
