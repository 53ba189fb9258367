import type { Markup } from "../views/marks.ts";

/** The element that a page's script counts on. */
export function element<Type extends HTMLElement>(selector: string): Type {
  const found = document.querySelector<Type>(selector);
  if (!found) throw new Error(`This page has no ${selector}.`);
  return found;
}

export function elements<Type extends HTMLElement>(selector: string): Type[] {
  return [...document.querySelectorAll<Type>(selector)];
}

/** The only way in which a view reaches the page, so that nothing unescaped can. */
export function show(target: HTMLElement, markup: Markup): void {
  target.innerHTML = String(markup);
}

/** Runs `work` once the typing has paused. */
export function whenTypingPauses(target: HTMLElement, work: () => void): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  target.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(work, 140);
  });
}
