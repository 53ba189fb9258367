export const WIDTH = 80;

/** Prints results. Progress and errors go to `warn`. */
export function print(...lines: string[]): void {
  process.stdout.write(`${lines.join("\n")}\n`);
}

export function warn(...lines: string[]): void {
  process.stderr.write(`${lines.join("\n")}\n`);
}

/** The one object of a `--json` run. */
export function jsonText(body: object): string {
  return JSON.stringify({ schema: 1, ...body }, null, 2);
}

export function printJson(body: object): void {
  print(jsonText(body));
}

/**
 * Wraps `text` at spaces. The first line starts with `label`, and the others are indented by its
 * length.
 */
export function wrap(text: string, label = ""): string[] {
  const lines: string[] = [];
  let line = "";
  for (const word of text.split(/\s+/)) {
    if (line && label.length + line.length + 1 + word.length > WIDTH) {
      lines.push(line);
      line = word;
    } else {
      line = line ? `${line} ${word}` : word;
    }
  }
  return [...lines, line].map((each, index) => (index ? " ".repeat(label.length) : label) + each);
}

/** Rows as columns, two spaces apart. */
export function table(rows: string[][]): string[] {
  const columnWidth = (column: number): number =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(columnWidth(column)))
      .join("  ")
      .trimEnd(),
  );
}
