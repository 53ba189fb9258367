import { elements } from "./dom.ts";

/** The query parameters that hold the picker's selection. */
export const SELECTION_PARAMETERS = ["platform", "version", "scope", "allow"];

/** Copies the selection from this page's URL to every link to another page of the site. */
export function addSelectionToLinks(): void {
  const current = new URLSearchParams(location.search);
  for (const link of elements<HTMLAnchorElement>("a[href]:not([href^='#'])")) {
    if (link.origin !== location.origin || !link.pathname.endsWith("/")) continue;
    const parameters = new URLSearchParams(link.search);
    for (const name of SELECTION_PARAMETERS) {
      const value = current.get(name);
      if (value) parameters.set(name, value);
      else parameters.delete(name);
    }
    link.search = parameters.toString();
  }
}
