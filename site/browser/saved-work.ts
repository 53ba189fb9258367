import { SAMPLE_WORK, type Work } from "../data/playground.ts";

/** Safari's limit on an address is the lowest, at 80,000 characters. */
const MAX_FRAGMENT_LENGTH = 75_000;

/** The work in the address or, for a text too long for one, in this entry of the tab's history. */
export function loadWork(): Work | undefined {
  const shared = new URLSearchParams(location.hash.slice(1));
  const saved = shared.has("text") ? shared : new URLSearchParams(history.state?.work);
  if (!saved.has("text")) return undefined;
  const entries = Object.keys(SAMPLE_WORK).map((name) => [name, saved.get(name) ?? ""]);
  return Object.fromEntries(entries);
}

/** Saves the work in the fragment, which no server is sent. Returns whether it fits there. */
export function saveWork(work: Work): boolean {
  const fragment = new URLSearchParams({ ...work }).toString();
  const fits = fragment.length <= MAX_FRAGMENT_LENGTH;
  const address = new URL(location.href);
  address.hash = fits ? fragment : "";
  try {
    history.replaceState({ work: fragment }, "", address);
  } catch {
    // Safari refuses too many of these in a row. The work is saved again when the typing pauses.
  }
  return fits;
}
