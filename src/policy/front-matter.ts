import type { Policy } from "../model/policy.ts";
import { InputError, unknownName } from "../system/errors.ts";
import { isNear, RULE_KEYS } from "./keys.ts";

// Only three one-line values are read here, always as text, so that 0.10 stays 0.10. Loading a YAML
// parser for them would take a third of the time that reading a policy does.

export type FrontMatter = Pick<Policy, "version" | "style" | "note">;

interface Entry {
  key: string;
  /** Its lines, from the colon on. */
  lines: string[];
  line: number;
}

const KEYS = ["version", "style", "note"];
const STYLES = ["full", "index"] as const;
/** Keys that would look as if they did something here. Others, such as `title`, are ignored. */
const MISPLACED = ["rules", ...RULE_KEYS.filter((key) => key !== "id" && key !== "model")];
const OPENING = /^\s*---+[ \t]*\n(?=\s*(?:#.*\n\s*)*["']?[\w-]+["']? *:)/;
const ONE_VALUE = /^(?:"([^"\\]+)"|'([^']+)'|([^\s"'#|>[{&*!].*?))(?:\s+#.*)?$/;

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

  const entries = entriesOf(lines.slice(start, end), start + 1, file);
  for (const entry of entries) {
    const { key, line } = entry;
    const fail = (message: string): InputError => new InputError(message, { file, line });
    if (MISPLACED.includes(key)) {
      throw fail(`"${key}" is not read in the front matter. Put it in the list below.`);
    }
    if (!KEYS.includes(key)) {
      if (KEYS.some((known) => isNear(key, known))) throw fail(unknownName("key", key, KEYS));
      continue;
    }
    if (entries.find((each) => each.key === key) !== entry) throw fail(`"${key}" stands twice.`);
    const value = ONE_VALUE.exec(entry.lines.join("\n").trim())?.slice(1).join("");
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

function entriesOf(lines: string[], firstLine: number, file: string): Entry[] {
  const entries: Entry[] = [];
  const margin = Math.min(...lines.map((text) => /^\s*(?=[^\s#])/.exec(text)?.[0].length ?? 99));
  for (const [index, whole] of lines.entries()) {
    if (/^\s*(#|$)/.test(whole)) continue;
    const [text, line, last] = [whole.slice(margin), firstLine + index, entries.at(-1)];
    const [, key, value = ""] = /^["']?(\w[\w .-]*?)["']?\s*:(.*)$/.exec(text) ?? [];
    if (key) {
      entries.push({ key: key.toLowerCase(), lines: [value], line });
    } else if (last && (/^[\s\]}]/.test(text) || (text[0] === "-" && !last.lines[0]?.trim()))) {
      last.lines.push(text);
    } else {
      const message = 'Front matter holds "key: value" lines. End it with "---" above this one.';
      throw new InputError(message, { file, line });
    }
  }
  return entries;
}
