import type { Catalogue } from "../../src/model/catalogue-schema.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { selectVersions } from "../../src/resolver/versions.ts";
import { isOlder } from "../../src/system/compare-versions.ts";
import { InputError } from "../../src/system/errors.ts";
import type { Selection } from "../data/answers.ts";
import type { CliFacts } from "../data/commands.ts";
import { unpack } from "../data/pack.ts";
import { element, elements, whenTypingPauses } from "./dom.ts";
import { addSelectionToLinks, revealFragment } from "./links.ts";

/** Draws a page for a selection. `to` is the second version, where the picker has one. */
type Draw = (catalogue: Catalogue, selection: Selection, to: string) => void;

const form = element<HTMLFormElement>("#picker");
const platform = element<HTMLSelectElement>("#picker [name=platform]");
const scope = element<HTMLSelectElement>("#picker [name=scope]");
const system = element<HTMLSelectElement>("#picker [name=os]");
const versions = elements<HTMLInputElement>("#picker [list]");
const consents = elements<HTMLInputElement>("#picker [name=allow]");
const problem = element("#picker-problem");
const notice = element("#picker-notice");

export const cliFacts: CliFacts = JSON.parse(form.dataset.cli ?? "");

/** The field's default version, from a data attribute of the selected platform's option. */
const defaultVersion = ({ name }: HTMLInputElement): string =>
  platform.selectedOptions[0]?.dataset[name] ?? "latest";
const readVersion = (input: HTMLInputElement): string =>
  input.value.trim() || defaultVersion(input);
const allowed = (): string[] => consents.filter((box) => box.checked).map((box) => box.value);

/** Selects an option by its value. If there is no such option, says so in a sentence. */
function choose(select: HTMLSelectElement, value: string | null | undefined): string[] {
  if (!value) return [];
  if ([...select.options].some((option) => option.value === value)) {
    select.value = value;
    return [];
  }
  const shown = select.selectedOptions[0]?.text;
  return [`This page has no answer for the ${select.name} “${value}”. It shows “${shown}”.`];
}

function readSelectionFromUrl(): void {
  const parameters = new URLSearchParams(location.search);
  // A version with no platform is one of the first platform.
  const asked =
    parameters.get("platform") ?? (parameters.get("version") && form.dataset.firstPlatform);
  const unmet = [
    ...choose(platform, asked),
    ...[scope, system].flatMap((select) => choose(select, parameters.get(select.name))),
  ];
  notice.textContent = unmet.join(" ");
  const applies = !asked || platform.value === asked;
  for (const input of versions) {
    input.value = (applies && parameters.get(input.name)) || defaultVersion(input);
  }
  const allow = parameters.get("allow")?.split(",") ?? [];
  for (const box of consents) box.checked = allow.includes(box.value);
}

/** A visitor who brings only the newest version to a comparison sees the upgrade that leads to it. */
function avoidComparingWithItself(catalogue: Catalogue): void {
  const [from, to] = versions;
  if (!from || !to || new URLSearchParams(location.search).has("to")) return;
  const [oldest] = selectVersions(from.value, findPlatform(catalogue, platform.value)).versions;
  if (isOlder(oldest, to.value)) return;
  to.value = from.value;
  from.value = defaultVersion(from);
}

function writeSelectionToUrl(): void {
  const address = new URL(location.href);
  const values = {
    platform: platform.value,
    ...Object.fromEntries(versions.map((input) => [input.name, input.value.trim()])),
    scope: scope.value,
    os: system.value === "linux" ? "" : system.value,
    allow: allowed().join(","),
  };
  for (const [name, value] of Object.entries(values)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history.replaceState(history.state, "", address);
}

function fillReleaseList(catalogue: Catalogue): void {
  const { releases } = findPlatform(catalogue, platform.value);
  const options = releases.toReversed().map((release) => new Option(release));
  element("#releases").replaceChildren(...options);
}

/**
 * Marks each field with an invalid version, shows the first error, and returns whether all are
 * valid.
 */
function validateVersions(catalogue: Catalogue): boolean {
  const messages = versions.flatMap((input) => {
    try {
      selectVersions(readVersion(input), findPlatform(catalogue, platform.value));
      input.ariaInvalid = null;
      return [];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      input.ariaInvalid = "true";
      return [error.message];
    }
  });
  problem.textContent = messages[0] ?? "";
  document.body.classList.toggle("stale", messages.length > 0);
  return messages.length === 0;
}

async function loadCatalogue(): Promise<Catalogue | undefined> {
  try {
    return unpack(await (await fetch(form.dataset.catalogue ?? "")).json());
  } catch {
    problem.textContent =
      "The catalogue did not load, so this page answers only for the release that it names. Reload to try again.";
    return undefined;
  }
}

/** Draws the page for the selection in its URL, and again whenever the visitor changes it. */
export async function followPicker(draw: Draw): Promise<void> {
  const catalogue = await loadCatalogue();
  // Until now, the picker's inline script has hidden answers that are for another selection.
  document.body.classList.remove("loading");
  if (!catalogue) return;
  let drawn = "";
  const redraw = (): void => {
    if (!validateVersions(catalogue)) return;
    const [version, to = ""] = versions.map(readVersion);
    const picked = {
      platform: platform.value,
      version,
      scope: scope.value,
      os: system.value,
      allow: allowed(),
    };
    const selection = picked as Selection;
    // Skip an identical redraw, which would remove the focus from a link in the results.
    const key = JSON.stringify([selection, to]);
    if (key === drawn) return;
    draw(catalogue, selection, to);
    addSelectionToLinks();
    if (drawn)
      element("#picker-status").textContent =
        `Showing ${findPlatform(catalogue, platform.value).name} ${version}.`;
    drawn = key;
  };
  const update = (): void => {
    notice.textContent = "";
    writeSelectionToUrl();
    addSelectionToLinks();
    redraw();
  };

  platform.addEventListener("input", () => {
    for (const input of versions) input.value = defaultVersion(input);
    fillReleaseList(catalogue);
  });
  whenTypingPauses(form, update);
  form.addEventListener("change", ({ target }) => {
    // Text fields fire `change` on blur. A redraw then would lose the click that caused the blur.
    if (!versions.some((input) => input === target)) update();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    update();
  });

  readSelectionFromUrl();
  if (validateVersions(catalogue)) avoidComparingWithItself(catalogue);
  fillReleaseList(catalogue);
  redraw();
  // The drawing may have moved what the fragment names.
  revealFragment(location.hash);
  element<HTMLFieldSetElement>("#picker fieldset").disabled = false;
}
