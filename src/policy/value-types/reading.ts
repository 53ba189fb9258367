/** The values that a written value stands for, or what is wrong with it, worded to follow its key. */
export type Reading = string[] | { problem: string };

/** The problem of a value that has a known right spelling. */
export function misspelt(problem: string, spelling: string): Reading {
  return { problem: `${problem}. Write it as "${spelling}".` };
}

/** Reads each of several values. The first problem stands for all. */
export function readEach(values: string[], read: (value: string) => Reading): Reading {
  const readings = values.map(read);
  return readings.find((each) => "problem" in each) ?? (readings as string[][]).flat();
}

/** Splits at each of these characters that stands outside every kind of bracket. */
export function splitOutsideBrackets(text: string, separators: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const character of text) {
    if ("([{".includes(character)) depth += 1;
    if (")]}".includes(character)) depth -= 1;
    if (depth <= 0 && separators.includes(character)) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** Rewrites `(a|b)` and `{a, b}` as `{a,b}`. An extended glob such as `!(a|b)` stays. */
export function normalizeAlternatives(glob: string): string {
  return glob
    .replace(
      /@?(?<![*?+!\\])\((?:\?:)?([^()|]+(?:\|[^()|]+)+)\)(?![?+])/g,
      (_, names: string) => `{${names.replaceAll("|", ",")}}`,
    )
    .replace(/\{[^{}]*\}/g, (group) => group.replaceAll(", ", ","));
}

/** The glob that a simple regular expression was meant as. */
export function regexToGlob(regex: string): string {
  const glob = regex
    .replace(/^\^|\$$/g, "")
    .replace(/(?<!\\)(?:\.|\\[dwS]|\[[^[\]]+\])[*+]|\\[dwS]/g, "*")
    .replaceAll("\\", "");
  return normalizeAlternatives(glob);
}
