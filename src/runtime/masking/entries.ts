import { isObject, type Json } from "../../system/json.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";

/** A value of one line, and the name that its file gives it, or "" if there is none. */
export interface Entry {
  key: string;
  value: string;
  /** The name of the object or block that holds it, such as `secrets`. */
  parent?: string;
}

/** The key for a file's only word, and for the lines of a private key. */
const IMPLIED_KEY = "secret";

const PEM_BLOCK = /-----BEGIN ([A-Z\d ]+)-----([\s\S]*?)-----END [A-Z\d ]+-----/g;

/** `KEY=value`, `key: value` and `"key": value`, as dotenv, INI, TOML, YAML and `.npmrc` write them. */
const ASSIGNMENT =
  /^\s*(?:[#;]\s*)?(?:export\s+|-\s+|\/\/\S*:)?["']?([\w.-]+)["']?\s*(?:=|:(?=\s|$|"))\s*(.*)$/;
const QUOTED = /^(["'`])((?:\\.|(?!\1).)*)(\1?)/;

function splitLines(key: string, value: string): Entry[] {
  if (value.includes("-----BEGIN ") || value.startsWith("{")) return readEntries(value);
  return value.split(/\r?\n/).map((line) => ({ key, value: line.trim() }));
}

const withParent = (parent: string, entries: Entry[]): Entry[] =>
  entries.map((entry) => ({ parent, ...entry }));

function jsonEntries(key: string, json: Json): Entry[] {
  if (Array.isArray(json)) return json.flatMap((item) => jsonEntries(key, item));
  if (!isObject(json)) return splitLines(key, String(json));
  return Object.entries(json).flatMap(([name, item]) => withParent(key, jsonEntries(name, item)));
}

/** The ways in which programs read the text after `=`, since they differ on escapes and comments. */
function readings(text: string): string[] {
  const [, , quoted] = QUOTED.exec(text) ?? [];
  if (quoted === undefined) return [text.replace(/\s+#.*/, "")];
  const unescaped = quoted.replace(/\\(.)/g, (_, letter) => (letter === "n" ? "\n" : letter));
  return [...new Set([quoted, unescaped])];
}

function looseWords(line: string): Entry[] {
  const named = line.matchAll(/\b(password|token|secret)\s+(\S+)$/g);
  return [
    ...[...named].map(([, key = "", value = ""]) => ({ key, value })),
    ...line.split(/[\s,;"'<>]+/).map((value) => ({ key: "", value })),
  ];
}

function lineEntries(text: string): Entry[] {
  // A quoted value and a YAML block or list go on over the following lines.
  let open: { key: string; quote?: string } | undefined;
  let block = "";
  return text.split(/\r?\n/).flatMap((whole) => {
    const line = whole.trim();
    if (open?.quote) {
      const { key, quote } = open;
      if (line.includes(quote)) open = undefined;
      return [{ key, value: line.split(quote)[0] ?? "" }, ...lineEntries(line)];
    }
    const [, key, rest = ""] = ASSIGNMENT.exec(line) ?? [];
    // Base64 text may end in `=`, which makes it look like an assignment.
    if (key === undefined || (/^=?$/.test(rest) && /^(?=.*[a-z])[A-Za-z\d]{16,}=/.test(line))) {
      if (!open || !/^\s+[^\s#]|^-/.test(whole)) return looseWords(line);
      return readings(line.replace(/^-\s+/, "")).flatMap((each) =>
        splitLines(open?.key ?? "", each),
      );
    }
    const [, quote, , closing] = QUOTED.exec(rest) ?? [];
    const startsBlock = /^([|>][+-]?)?$/.test(rest);
    open = startsBlock || (quote && !closing) ? { key, quote } : undefined;
    if (startsBlock) block = key;
    else if (!/^\s/.test(whole)) block = "";
    const entries = startsBlock ? [] : readings(rest).flatMap((each) => splitLines(key, each));
    return withParent(block, entries);
  });
}

/** The values in a dotenv, JSON, YAML, INI or PEM text, or in one that is a bare token. */
export function readEntries(given: string): Entry[] {
  const text = given.trim();
  const json: Json | undefined = tryOrUndefined(() => JSON.parse(text));
  if (typeof json === "object") return jsonEntries("", json);
  if (/^[^\s=:#]+={0,2}$/.test(text) && !/^[A-Z_]+=$/.test(text))
    return [{ key: IMPLIED_KEY, value: text }];
  const bodies = [...text.matchAll(PEM_BLOCK)].flatMap(([, , body = ""]) =>
    body.split(/\s+|\\[rn]/).filter((line) => /^[\w+/=]{8,}$/.test(line)),
  );
  return [
    ...bodies.map((value) => ({ key: IMPLIED_KEY, value })),
    ...lineEntries(text.replace(PEM_BLOCK, "")),
  ].filter(({ value }) => value !== "");
}
