import type { Json } from "./json.ts";

const LINE_WIDTH = 80;
const SHORT_LIST = /^(.*)\[\n((?:\s*(?:"(?:[^"\\]|\\.)*"|[\w.-]+),?\n)+)\s*\](,?)/gm;

/** The indent of a JSON text that spans lines. */
export function detectIndent(text: string): string | undefined {
  return /^[ \t]+(?=")/m.exec(text)?.[0];
}

/**
 * A value as Prettier and Biome lay it out: as `JSON.stringify` does, but with a list of plain values
 * on one line where it fits. `margin` is the width of the indent that the caller will add.
 */
export function formatJson(value: Json, indent: string, margin = 0, label = ""): string {
  return `${label}${JSON.stringify(value, null, indent)}`.replace(
    SHORT_LIST,
    (whole, start: string, items: string, comma: string) => {
      const line = `${start}[${items.trim().replace(/\n\s*/g, " ")}]${comma}`;
      return margin + line.length <= LINE_WIDTH ? line : whole;
    },
  );
}
