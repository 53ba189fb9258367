import { html, raw } from "hono/html";
import { formatCount } from "../data/format.ts";
import { pathTo } from "../data/paths.ts";
import { element, elements, show } from "./dom.ts";
import { addSelectionToLinks } from "./links.ts";

/** The part of Pagefind's browser module that is used. The module is generated after the build. */
interface Pagefind {
  debouncedSearch(text: string): Promise<{ results: { data(): Promise<Hit> }[] } | null>;
}

interface Hit {
  url: string;
  /** HTML that Pagefind has escaped, apart from its own `<mark>` tags. */
  excerpt: string;
  meta: { title?: string; section?: string };
}

const MAX_HITS = 8;
const dialog = element<HTMLDialogElement>("#search");
const field = element<HTMLInputElement>("#search input");
const status = element("#search-status");

async function search(): Promise<void> {
  const text = field.value;
  const pagefind: Pagefind = await import(/* @vite-ignore */ pathTo("pagefind/pagefind.js"));
  const found = await pagefind.debouncedSearch(text);
  if (!found) return;
  const hits = await Promise.all(found.results.slice(0, MAX_HITS).map((result) => result.data()));
  if (text !== field.value) return;
  status.textContent = text.trim() && `${formatCount(found.results.length, "page")} for “${text}”`;
  const items = hits.map(
    ({ url, meta, excerpt }) =>
      html`<li><a href="${url}"><small>${meta.section}</small><b>${meta.title}</b><span>${raw(excerpt)}</span></a></li>`,
  );
  show(element("#search ul"), html`${items}`);
  addSelectionToLinks();
}

function moveFocus(step: number): void {
  const focusable = elements("#search input, #search li a");
  const index = focusable.indexOf(document.activeElement as HTMLElement);
  focusable.at((index + step) % focusable.length)?.focus();
}

/** Opens the search from its button, `/` or Ctrl+K. The index loads at the first letter. */
export function setUpSearch(): void {
  element("#open-search").addEventListener("click", () => dialog.showModal());
  addEventListener("keydown", (event) => {
    const typing = document.activeElement?.matches("input, textarea, select");
    const asked = event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && !typing;
    if (!asked || dialog.open) return;
    event.preventDefault();
    dialog.showModal();
  });
  field.addEventListener("input", () =>
    search().catch(() => {
      status.textContent = "The search index did not load.";
    }),
  );
  dialog.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      moveFocus(step);
    } else if (event.key === "Enter" && event.target === field)
      elements("#search li a")[0]?.click();
  });
}
