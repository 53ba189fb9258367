/** Which differences between two names a file system ignores: letter case, Unicode form, both or none. */
export type Folding = "none" | "case" | "form" | "both";

/** The text that is equal for all spellings of a path. A drive's letter stays as paths have it. */
export function foldPath(path: string, folding: Folding): string {
  if (folding === "none") return path;
  const composed = folding === "case" ? path : path.normalize("NFC");
  if (folding === "form") return composed;
  return composed[1] === ":"
    ? composed[0] + composed.slice(1).toLowerCase()
    : composed.toLowerCase();
}

/** Names that a folder does not list. It finds them all the same if it ignores that difference. */
export interface Probe {
  inOtherCase: string;
  inOtherForm?: string;
}

/** A way to ask a file system how it folds names, without writing to it. */
export function chooseProbe(names: string[]): Probe | undefined {
  const respell = (change: (name: string) => string): string | undefined => {
    const name = names.find((each) => change(each) !== each && !names.includes(change(each)));
    return name && change(name);
  };
  const inOtherCase = respell((name) =>
    name.replace(/[a-z]/i, (letter) =>
      letter < "a" ? letter.toLowerCase() : letter.toUpperCase(),
    ),
  );
  const inOtherForm = respell((name) =>
    name.normalize(name === name.normalize("NFC") ? "NFD" : "NFC"),
  );
  return inOtherCase ? { inOtherCase, inOtherForm } : undefined;
}

/** Where no name has another form to ask with, form is taken to go with case, as it does on macOS. */
export function toFolding(findsOtherCase: boolean, findsOtherForm = findsOtherCase): Folding {
  if (findsOtherCase) return findsOtherForm ? "both" : "case";
  return findsOtherForm ? "form" : "none";
}
