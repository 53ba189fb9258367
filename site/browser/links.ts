import { elements } from "./dom.ts";

/** The parameters that hold the visitor's choice. */
export const CHOICE = ["platform", "version", "scope", "allow"];

/** Puts the choice in this page's address on every link to another page of the site. */
export function carryChoice(): void {
  const current = new URLSearchParams(location.search);
  for (const link of elements<HTMLAnchorElement>("a[href]:not([href^='#'])")) {
    if (link.origin !== location.origin || !link.pathname.endsWith("/")) continue;
    const parameters = new URLSearchParams(link.search);
    for (const name of CHOICE) {
      const value = current.get(name);
      if (value) parameters.set(name, value);
      else parameters.delete(name);
    }
    link.search = parameters.toString();
  }
}
