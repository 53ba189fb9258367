import { isMap, isScalar, parseDocument } from "yaml";
import { InputError, unknownName } from "../errors.ts";
import { isNear, RULE_KEYS } from "./keys.ts";
import type { Policy } from "./policy.ts";

export type FrontMatter = Pick<Policy, "version" | "style" | "note">;

const KEYS = ["version", "style", "note"];
const STYLES = ["full", "index"] as const;
/** Keys that would look as if they did something here. Others, such as `title`, are ignored. */
const MISPLACED = ["rules", ...RULE_KEYS.filter((key) => key !== "id" && key !== "model")];
const OPENING = /^\s*---+[ \t]*\n(?=\s*(?:#.*\n\s*)*["']?[\w-]+["']? *:)/;

/** Reads the front matter, and blanks it in `body` so that lines keep their numbers. */
export function splitFrontMatter(text: string, file: string): FrontMatter & { body: string } {
  const matter: FrontMatter = { version: null, style: "full" };
  const opening = OPENING.exec(text)?.[0];
  if (!opening) return { ...matter, body: text };

  const lineAt = (offset: number): number =>
    text.slice(0, opening.length + offset).split("\n").length;
  const fail = (message: string, offset: number): InputError =>
    new InputError(message, { file, line: lineAt(offset) });
  const closing = /^ *(?:---+|\.\.\.)[ \t]*$/m.exec(text.slice(opening.length));
  if (!closing) throw fail('The front matter is never closed. End it with a "---" line.', -1);

  // The failsafe schema reads every value as text, so 0.10 stays 0.10.
  const source = text.slice(opening.length, opening.length + closing.index);
  const { contents, errors } = parseDocument(source, { schema: "failsafe", prettyErrors: false });
  if (errors[0] || !isMap(contents)) {
    const cause = errors[0]?.message ?? 'Write each line as "key: value"';
    throw fail(`The front matter is not valid YAML. ${cause}.`, errors[0]?.pos[0] ?? 0);
  }

  for (const pair of contents.items) {
    const key = String(pair.key).toLowerCase();
    const offset = pair.key.range[0];
    if (MISPLACED.includes(key)) {
      throw fail(`"${key}" is not read in the front matter. Put it in the list below.`, offset);
    }
    if (!KEYS.includes(key)) {
      const isMisspelt = key !== "name" && KEYS.some((known) => isNear(key, known));
      if (isMisspelt) throw fail(unknownName("key", key, KEYS), offset);
      continue;
    }
    const value = isScalar(pair.value) ? String(pair.value.value).trim() : "";
    if (!/^.+$/.test(value)) throw fail(`"${key}" needs one value, on one line.`, offset);
    if (key === "version") matter.version = value;
    if (key === "note") matter.note = value;
    if (key === "style") {
      const style = STYLES.find((each) => each === value.toLowerCase());
      if (!style) throw fail(unknownName("style", value, STYLES), offset);
      matter.style = style;
    }
  }
  const end = opening.length + closing.index + closing[0].length;
  return { ...matter, body: text.slice(0, end).replace(/[^\n]/g, "") + text.slice(end) };
}
