import { distance } from "fastest-levenshtein";

/** Bounds the index, whose size grows with the square of a name's length. */
const MAX_LENGTH = 80;

/** A name in lower case, and each form of it with one letter left out. */
function shortenedForms(name: string): string[] {
  const lower = name.slice(0, MAX_LENGTH).toLowerCase();
  return [lower, ...Array.from(lower, (_, at) => lower.slice(0, at) + lower.slice(at + 1))];
}

function isOneSlipApart(a: string, b: string): boolean {
  // `release-1` and `release-2` are two names, however alike.
  if (a !== b && a.replace(/\d/g, "") === b.replace(/\d/g, "")) return false;
  return distance(a, b) <= 1 || [...a].sort().join("") === [...b].sort().join("");
}

/**
 * Makes a look-up of the name that differs from a word by case, by one letter or by one moved
 * letter. A look-up takes the same time however many names there are.
 */
export function similarNameFinder(names: Iterable<string>): (word: string) => string | undefined {
  const byForm = new Map<string, string>();
  for (const name of names) {
    for (const form of shortenedForms(name)) if (!byForm.has(form)) byForm.set(form, name);
  }
  return (word) =>
    shortenedForms(word)
      .map((form) => byForm.get(form))
      .find(
        (name) => name && name !== word && isOneSlipApart(name.toLowerCase(), word.toLowerCase()),
      );
}
