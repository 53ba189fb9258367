import { html, raw } from "hono/html";
import { type Entry, findEntries } from "../data/entries.ts";
import { formatCount } from "../data/format.ts";
import { pathTo } from "../data/paths.ts";
import { type Markup, withCode } from "../views/marks.ts";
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
const list = element("#search ul");

let entries: Entry[] | undefined;
/** The latest search, which has drawn its hits once it settles. */
let searching = Promise.resolve();

function entryItem({ id, type, meaning, remedy, path }: Entry): Markup {
  return html`<li><a href="${path}"><small>${type}</small><b>${id}</b><span>${withCode(meaning)}</span><span>Fix: ${withCode(remedy)}</span></a></li>`;
}

function pageItem({ url, meta, excerpt }: Hit): Markup {
  return html`<li><a href="${url}"><small>${meta.section}</small><b>${meta.title}</b><span>${raw(excerpt)}</span></a></li>`;
}

async function search(text: string): Promise<void> {
  const pagefind: Pagefind = await import(/* @vite-ignore */ pathTo("pagefind/pagefind.js"));
  const found = await pagefind.debouncedSearch(text);
  if (!found) return;
  entries ??= (await (await fetch(pathTo("entries.json"))).json()) as Entry[];
  const hits = await Promise.all(found.results.slice(0, MAX_HITS).map((result) => result.data()));
  if (text !== field.value) return;
  const named = findEntries(entries, text);
  const count = formatCount(named.length + found.results.length, "result");
  status.textContent = text.trim() && `${count} for “${text}”`;
  show(list, html`${named.map(entryItem)}${hits.map(pageItem)}`);
  addSelectionToLinks();
}

function startSearch(): void {
  searching = search(field.value).catch(() => {
    status.textContent = "The search index did not load.";
    list.replaceChildren();
  });
}

/** Opens the first hit for the text as it is now, which may take a moment to arrive. */
async function openFirstHit(): Promise<void> {
  const awaited = searching;
  await awaited;
  if (awaited === searching && dialog.open) list.querySelector("a")?.click();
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
  field.addEventListener("input", startSearch);
  // A hit on this very page loads no new one, so the dialog would stay open over it.
  list.addEventListener("click", () => dialog.close());
  dialog.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      moveFocus(step);
    } else if (event.key === "Enter" && event.target === field) openFirstHit();
  });
}
