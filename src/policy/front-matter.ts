import { isMap, isScalar, LineCounter, type ParsedNode, parseDocument } from "yaml";
import type { Policy } from "../model/policy.ts";
import { InputError, unknownName } from "../system/errors.ts";
import { RESERVED_KEYS, resembles } from "./keys.ts";

export type FrontMatter = Pick<Policy, "version" | "style" | "note">;

interface Entry {
  key: string;
  /** Undefined unless the value is one valid piece of text. */
  value: string | undefined;
  line: number;
}

const KEYS = ["version", "style", "note"];
const STYLES = ["full", "index"] as const;
/** Keys that would look as if they did something here. Others, such as `title`, are ignored. */
const MISPLACED = ["rules", ...RESERVED_KEYS.filter((key) => key !== "id" && key !== "model")];
const OPENING = /^\s*---+[ \t]*\n(?=\s*(?:#.*\n\s*)*["']?[\w-]+["']? *:)/;
const KEY_LINE = /^["']?(\w(?:[\w .-]*[\w.-])?)(?: *["'])?\s*:(.*)$/;

/** Reads the front matter, and blanks it in `body` so that lines keep their numbers. */
export function splitFrontMatter(text: string, file: string): FrontMatter & { body: string } {
  const matter: FrontMatter = { version: null, style: "full" };
  const opening = OPENING.exec(text)?.[0];
  if (!opening) return { ...matter, body: text };

  const lines = text.split("\n");
  const start = opening.split("\n").length - 1;
  const end = lines.findIndex((each, index) => index >= start && /^ *(---+|\.\.\.)\s*$/.test(each));
  if (end < 0) {
    const message = 'The front matter is never closed. End it with a "---" line.';
    throw new InputError(message, { file, line: start });
  }

  const entries = parseEntries(toStrictYaml(lines.slice(0, end).fill("", 0, start), file));
  for (const entry of entries) {
    const { key, value, line } = entry;
    const fail = (message: string): InputError => new InputError(message, { file, line });
    if (MISPLACED.includes(key)) {
      throw fail(`"${key}" is not read in the front matter. Put it in the list below.`);
    }
    if (!KEYS.includes(key)) {
      if (KEYS.some((known) => resembles(key, known))) throw fail(unknownName("key", key, KEYS));
      continue;
    }
    if (entries.find((each) => each.key === key) !== entry) throw fail(`"${key}" stands twice.`);
    if (!value) throw fail(`"${key}" needs one value, on one line.`);

    if (key === "version") matter.version = value;
    if (key === "note") matter.note = value;
    if (key === "style") {
      const style = STYLES.find((each) => each === value.toLowerCase());
      if (!style) throw fail(unknownName("style", value, STYLES));
      matter.style = style;
    }
  }
  return { ...matter, body: lines.fill("", 0, end + 1).join("\n") };
}

/**
 * Rewrites front matter as valid YAML, line for line. A policy may indent with tabs, leave out the
 * space after a colon, and hold unquoted text such as `Rules: the short list`. The values of ignored
 * keys are dropped, because a syntax error in one can make the parser skip the keys below it.
 */
function toStrictYaml(lines: string[], file: string): string {
  const margin = lines.reduce(
    (least, text) => Math.min(least, /^\s*(?=[^\s#])/.exec(text)?.[0].length ?? least),
    99,
  );
  let above: { isRead: boolean; hasValue: boolean } | undefined;
  const rewritten = lines.map((whole, index) => {
    if (/^\s*(#|$)/.test(whole)) return "";
    const text = whole.slice(margin);
    const [, key, value = ""] = KEY_LINE.exec(text) ?? [];
    if (key) {
      above = { isRead: KEYS.includes(key.toLowerCase()), hasValue: value.trim() !== "" };
      return `${key.toLowerCase()}: ${above.isRead ? quoteIfPlain(value) : ""}`;
    }
    if (!above || !(/^[\s\]}]/.test(text) || (text[0] === "-" && !above.hasValue))) {
      const message = 'Front matter holds "key: value" lines. End it with "---" above this one.';
      throw new InputError(message, { file, line: index + 1 });
    }
    if (!above.isRead) return "";
    return above.hasValue ? text.replace(/^\s?/, " ") : ` ${quoteIfPlain(text)}`;
  });
  return rewritten.join("\n");
}

function quoteIfPlain(value: string): string {
  const plain = /^([^"'#|>[{&*!].*?)(?:(?<!\s)\s+#.*)?$/.exec(value.trim())?.[1];
  if (plain) return `'${plain.replaceAll("'", "''")}'`;
  // After a closing quote, YAML rejects other white space, such as a no-break space.
  return value.trimStart().replace(/^("[^"]*"|'[^']*')\s+(#.*)?$/, "$1");
}

function parseEntries(yaml: string): Entry[] {
  const lineCounter = new LineCounter();
  // The failsafe schema reads every value as text, so that 0.10 stays 0.10.
  const options = { schema: "failsafe", uniqueKeys: false, lineCounter };
  const { contents, errors } = parseDocument(yaml, options);
  const pairs = isMap(contents) ? contents.items : [];
  const errorOffset = errors[0]?.pos[0] ?? -1;
  const invalid = pairs.findLast(
    ({ key }) => KEYS.includes(String(key)) && key.range[0] <= errorOffset,
  );
  return pairs.map((pair) => ({
    key: String(pair.key),
    value: pair === invalid ? undefined : scalarText(pair.value, yaml),
    line: lineCounter.linePos(pair.key.range[0]).line,
  }));
}

function scalarText(node: ParsedNode | null, yaml: string): string | undefined {
  if (!isScalar(node) || !node.type?.startsWith("QUOTE")) return undefined;
  const written = yaml.slice(node.range[0] + 1, node.range[1] - 1);
  // YAML would read the "\n" in "docs\notes.md" as a line break.
  if (node.type === "QUOTE_DOUBLE" && written.includes("\\")) return undefined;
  return written.includes("\n") ? written : node.source;
}
