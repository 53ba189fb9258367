import type { Markup } from "../views/marks.ts";

/** Finds a required element, and throws if it is missing. */
export function element<Type extends HTMLElement>(selector: string): Type {
  const found = document.querySelector<Type>(selector);
  if (!found) throw new Error(`This page has no ${selector}.`);
  return found;
}

export function elements<Type extends HTMLElement>(selector: string): Type[] {
  return [...document.querySelectorAll<Type>(selector)];
}

/** Renders a view into an element. It takes only `Markup`, so all values are escaped. */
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
