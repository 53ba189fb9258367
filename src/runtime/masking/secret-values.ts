import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { type Entry, readEntries } from "./entries.ts";

const SECRET_WORD =
  /(pass(word|wd|phrase)?|pwd?|secret|token|key|credential|auth|authorization|salt|pepper|private|signature|sig|pin|cookie|seed|mnemonic)s?$/;
/** The last word of a name such as `TOKEN_TTL` or `SSH_KEY_PATH`, whose value is about a secret. */
const SETTING_WORD =
  /^(algorithm|alg|audience|bucket|db|dir|domain|driver|email|enabled|endpoint|env|expiration|expires|expiry|file|header|host|hostname|id|in|issuer|length|level|method|mode|model|name|path|port|prefix|provider|region|rounds|scope|size|timeout|ttl|type|uri|url|user|username|version|seconds|minutes|days|ms)$/;
const AMOUNT_WORD = /^(max|min|num|count|limit)$/;
const NO_VALUE =
  /^(true|false|yes|no|on|off|null|none|nil|undefined|localhost|[01]|\W*|\$\{.*\}|\$[A-Z_]+)$/i;
const URL_FORM = /^[a-z][\w+.:-]*:\/\/(?:([^\s:/@]*)(?::(\S*))?@)?[^\s/?]*([^\s?]*)/i;
/** A path, a host, an address or a time. */
const LOCATION =
  /^(~|\.{0,2})\/[\w./-]*$|^([\w.+-]+@)?([a-z\d-]+\.)+[a-z]{2,}(:\d+)?$|^[\d.:TZ+-]+$/;
/** A part of a name such as `us-east-1`, `gpt-4o-mini` or `MyApp`. */
const NAME_PART = /^([a-z]{1,15}\d{0,2}|([A-Z][a-z]{2,14})+|[A-Z]{1,5}|\d{1,8}|[a-z\d]{0,4})$/;

function keyWords(key: string): string[] {
  return (
    key
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[a-z]+/g) ?? []
  );
}

function looksGenerated(value: string): boolean {
  if (value.length < 12 || /\s/.test(value)) return false;
  const parts = value.split(/[-_.,:/@*]/);
  if (LOCATION.test(value))
    return value.startsWith("/") && /^(?=.*\d)(?=.*[A-Z])[^.]{32,}$/.test(value);
  return !parts.every((part) => NAME_PART.test(part));
}

function isSecret({ key, value, parent = "" }: Entry): boolean {
  if (NO_VALUE.test(value)) return false;
  const words = keyWords(key);
  if (/^\d+$/.test(value) && words.some((word) => AMOUNT_WORD.test(word))) return false;
  if (SETTING_WORD.test(words.at(-1) ?? "")) return /^(?=.*\d)[A-Za-z\d]{20,}$/.test(value);
  if ([...words, ...keyWords(parent)].some((word) => SECRET_WORD.test(word)))
    return !/^(~|\.{1,2})\//.test(value);
  return looksGenerated(value) || (key !== "" && /^\S*(secret|passw)\S{4,}$/i.test(value));
}

/** A URL or a connection string stands for its parts, so that its host stays readable. */
function splitCompound(entry: Entry): Entry[] {
  const { key, value } = entry;
  const pairs = [...value.matchAll(/(?:^|[?&;\s])(\w+)=([^&;\s=][^&;\s]*)/g)].map(
    ([, name = "", text = ""]) => ({ key: name, value: text }),
  );
  const [url, user = "", password = "", path = ""] = URL_FORM.exec(value) ?? [];
  const token = /^(?:Bearer|Basic) (\S+)$/.exec(value)?.[1];
  if (!url) return [entry, ...pairs, ...(token ? [{ key, value: token }] : [])];
  const decoded = tryOrUndefined(() => decodeURIComponent(password)) ?? password;
  return [
    ...[password, decoded].map((text) => ({ key: "password", value: text })),
    ...[user, ...path.split(/[/;]/)].map((text) => ({ key: "", value: text })),
    ...pairs,
  ];
}

const readParts = (text: string): Entry[] => readEntries(text).flatMap(splitCompound);

/** The secrets in these texts, less the values that an example also has. */
export function findSecrets(texts: string[], examples: string[]): Entry[] {
  const known = new Set(examples.flatMap(readParts).map(({ value }) => value));
  return texts.flatMap(readParts).filter((entry) => !known.has(entry.value) && isSecret(entry));
}
