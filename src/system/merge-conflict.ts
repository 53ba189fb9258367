const HUNK = /^<{7} .*\r?\n([\s\S]*?)(?:^\|{7} [\s\S]*?)?^={7}\r?\n([\s\S]*?)^>{7} .*\r?\n?/gm;

/** A text with git's conflict markers as each side has it, ours first. A text with none is its only version. */
export function conflictVersions(text: string): [string] | [string, string] {
  const [ours, theirs] = [text.replace(HUNK, "$1"), text.replace(HUNK, "$2")];
  return ours === text ? [text] : [ours, theirs];
}
