/** A word as it must be written in a POSIX shell line: bare where that is safe, else in quotes. */
export function shellQuote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Variables as `NAME=value` words. */
export function shellAssignments(variables: Record<string, string>): string {
  return Object.entries(variables)
    .map(([name, value]) => `${name}=${shellQuote(value)}`)
    .join(" ");
}

/** A text as a PowerShell string, which a typographic quote would end too. */
export function powerShellString(text: string): string {
  return `'${text.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
}

/** An argument as it must be written in PowerShell. A parameter's name counts only when it is bare. */
export function powerShellQuote(word: string): string {
  const isPlain = /^(--?\w[\w-]*|[a-z~./][\w=:./-]*)$/i.test(word);
  return isPlain ? word : powerShellString(word);
}
