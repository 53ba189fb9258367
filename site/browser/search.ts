import { html, raw } from "hono/html";
import { pathTo } from "../data/paths.ts";
import { formatCount } from "../data/runs.ts";
import { element, elements, show } from "./dom.ts";
import { carryChoice } from "./links.ts";

/** As much of Pagefind's browser module as is used. It is written after the build. */
interface Pagefind {
  debouncedSearch(text: string): Promise<{ results: { data(): Promise<Hit> }[] } | null>;
}

interface Hit {
  url: string;
  /** Escaped by Pagefind, but for its own marks. */
  excerpt: string;
  meta: { title?: string; section?: string };
}

const MOST_HITS = 8;
const dialog = element<HTMLDialogElement>("#search");
const field = element<HTMLInputElement>("#search input");
const status = element("#search-status");

async function search(): Promise<void> {
  const text = field.value;
  const pagefind: Pagefind = await import(/* @vite-ignore */ pathTo("pagefind/pagefind.js"));
  const found = await pagefind.debouncedSearch(text);
  if (!found) return;
  const hits = await Promise.all(found.results.slice(0, MOST_HITS).map((result) => result.data()));
  if (text !== field.value) return;
  status.textContent = text.trim() && `${formatCount(found.results.length, "page")} for “${text}”`;
  const items = hits.map(
    ({ url, meta, excerpt }) =>
      html`<li><a href="${url}"><small>${meta.section}</small><b>${meta.title}</b><span>${raw(excerpt)}</span></a></li>`,
  );
  show(element("#search ul"), html`${items}`);
  carryChoice();
}

function moveFocus(step: number): void {
  const stops = elements("#search input, #search li a");
  const index = stops.indexOf(document.activeElement as HTMLElement);
  stops.at((index + step) % stops.length)?.focus();
}

/** Opens the search from its button, `/` or Ctrl+K. The index loads at the first letter. */
export function offerSearch(): void {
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
