import { element } from "./dom.ts";
import { addSelectionToLinks, revealFragment } from "./links.ts";
import { setUpSearch } from "./search.ts";

async function copy(button: HTMLElement): Promise<void> {
  const code = button.closest("figure")?.querySelector("code");
  if (!code) return;
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    // A page served over plain HTTP has no clipboard.
    getSelection()?.selectAllChildren(code);
    button.textContent = "Selected: copy it now";
  }
  setTimeout(() => {
    button.textContent = "Copy";
  }, 2500);
}

function switchTheme(): void {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  root.dataset.theme = theme;
  try {
    if (theme === system) localStorage.removeItem("theme");
    else localStorage.setItem("theme", theme);
  } catch {
    // With storage turned off, the theme lasts for this page.
  }
}

// One listener serves the buttons and links that the picker draws later, too.
addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const button = target.closest<HTMLElement>(".copy");
  if (button) copy(button);
  // A link to the current fragment fires no `hashchange`.
  const link = target.closest<HTMLAnchorElement>("a[href^='#']");
  if (link) revealFragment(link.hash);
});
addEventListener("hashchange", () => revealFragment(location.hash));
element("#theme").addEventListener("click", switchTheme);
setUpSearch();
addSelectionToLinks();
revealFragment(location.hash);
