import { elements } from "./dom.ts";

/** The query parameters that hold the picker's selection. */
const SELECTION_PARAMETERS = ["platform", "version", "scope", "os", "allow"];

/** The query that each link was written with. */
const ownQueries = new WeakMap<HTMLAnchorElement, string>();

/**
 * Copies the selection from this page's URL to every link to another page of the site. A parameter
 * that a link was written with stays, and a link to another platform gets no version of this one.
 */
export function addSelectionToLinks(): void {
  const current = new URLSearchParams(location.search);
  for (const link of elements<HTMLAnchorElement>("a[href]:not([href^='#'])")) {
    if (link.origin !== location.origin || !link.pathname.endsWith("/")) continue;
    if (!ownQueries.has(link)) ownQueries.set(link, link.search);
    const parameters = new URLSearchParams(ownQueries.get(link));
    const keepsPlatform = [null, current.get("platform")].includes(parameters.get("platform"));
    for (const name of SELECTION_PARAMETERS) {
      const value = name === "version" && !keepsPlatform ? null : current.get(name);
      if (value && !parameters.has(name)) parameters.set(name, value);
    }
    link.search = parameters.toString();
  }
}

/** Opens the folded part that a fragment such as `#check-plain` names or lies in, and scrolls to it. */
export function revealFragment(fragment: string): void {
  const target = document.getElementById(fragment.slice(1));
  const folded = target?.closest("details");
  if (folded) folded.open = true;
  target?.scrollIntoView();
}
