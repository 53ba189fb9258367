import { ENFORCED_PARAMETERS, type Kind } from "../kinds/kind.ts";
import { allParameters, KINDS } from "../kinds/kinds.ts";
import { KIND_IDS } from "../model/ids.ts";
import { MODES, type Rule } from "../model/policy.ts";
import { BARRIERS } from "../model/vocabulary.ts";
import { InputError, unknownName } from "../system/errors.ts";
import type { Draft } from "./drafts.ts";
import { exceptsEverything } from "./exceptions.ts";
import { type Field, isSentence, looksLikeKey, namesKind } from "./fields.ts";
import {
  COMMON_KEYS,
  isEverydayWord,
  normalizeKindName,
  RESERVED_KEYS,
  RULE_KEYS,
  resembles,
} from "./keys.ts";
import { parseValues } from "./values.ts";

/** Labels that people put before a remark. They are never taken for a misspelt key. */
const PROSE_LABEL =
  /^(notes?|nb|why|how|reasons?|rationale|because|context|background|examples?|eg|good|bad|tip|hint|warning|important|todo|owner|since|added|ref|link|docs?|details?|description|comments?|code|node|more|no|#|)$/;

/** Checks a draft's keys against its kind. `position` counts the rules of the file from 1. */
export function parseRule(draft: Draft, position: number, file: string): Rule {
  const fields = draft.parts.filter((part) => typeof part !== "string");
  const kindField = findSingleField(fields, "kind", file);
  const kind = KINDS[kindField ? parseChoice(kindField, KIND_IDS, file) : "keep-in-view"];
  const keys = new Set(fields.filter((field) => isKey(field, kindField && kind, file)));
  const prose = draft.parts.map((part) =>
    typeof part === "string" ? part : keys.has(part) ? "" : toProse(part),
  );
  if (kindField) refuseMalformedKey(draft, kind, file);
  if (!prose[0] && keys.size) {
    throw new InputError("This rule has no words. Say it in a sentence, then give its keys.", {
      file,
      line: draft.line,
    });
  }

  const [id, mode, barrier, recipe] = ["id", "mode", "barrier", "recipe"].map((key) =>
    findSingleField([...keys], key, file),
  );
  const see = [...keys]
    .filter(({ key }) => key === "see")
    .flatMap((field) => parseValues(field, "text", file))
    .map((value) => value.replace(/^\[[^\]]*\]\((\S+)\)$|^<(\S+)>$/, "$1$2"))
    .join(", ");
  return {
    id: id ? parseId(id, file) : String(position),
    text: prose.join(" ").replace(/\s+/g, " ").trim(),
    line: draft.line,
    kind: kind.id,
    params: parseParameters([...keys], kind, { file, line: kindField?.line ?? draft.line }),
    mode: mode ? parseChoice(mode, MODES, file) : "enforce",
    ...(barrier && { barrier: parseChoice(barrier, BARRIERS, file) }),
    ...(recipe && { recipe: parseValues(recipe, "text", file).join(" ") }),
    ...(see && { see }),
    ...(draft.enforcer && { enforcer: draft.enforcer }),
  };
}

/** Whether a key that is also an everyday word stands before a remark: "Blocks: anything forced". */
function isRemark(field: Field): boolean {
  const takesCommand = ENFORCED_PARAMETERS[field.key]?.type === "example";
  const hasValue = field.value !== "";
  return (
    isEverydayWord(field.key) &&
    (takesCommand ? hasValue && !looksLikeKey(field) : isSentence(field))
  );
}

/** Whether a field is a key and not prose. Throws for a key that this rule does not take. */
function isKey(field: Field, kind: Kind | undefined, file: string): boolean {
  const { key, label } = field;
  const fail = (message: string): InputError => new InputError(message, { file, line: field.line });
  const parameters = Object.keys(kind?.parameters ?? {});
  const known = [...Object.keys(kind ? allParameters(kind) : {}), ...COMMON_KEYS];
  if (!kind && key !== "see" && key !== "barrier" && isSentence(field)) return false;
  if (known.includes(key)) return !isRemark(field);
  if (PROSE_LABEL.test(key)) return false;
  if (namesKind(field.value) && !kind) throw fail(unknownName("key", label, ["kind"]));
  if (key !== "canary" && namesKind(key)) {
    throw fail(`"${label}" is a kind, not a key. Write "kind: ${key}", with its keys below it.`);
  }

  if (RESERVED_KEYS.includes(key) || (kind && isEverydayWord(key) && looksLikeKey(field))) {
    if (kind && (key !== "instead" || looksLikeKey(field))) {
      const takes = parameters.length ? `: it takes ${parameters.join(", ")}` : "";
      throw fail(`${kind.id} has no "${key}"${takes}. For a remark, start with "Note:".`);
    }
    if (key === "instead" || key === "except" || !looksLikeKey(field)) return false;
    throw fail(`"${key}" does nothing in a rule with no kind. Add a "kind:" bullet, or reword it.`);
  }
  const candidates = kind
    ? known.filter((name) => looksLikeKey(field) || !isEverydayWord(name))
    : RESERVED_KEYS;
  const near = candidates.find((name) => resembles(key, name));
  const isMeantAsKey = kind
    ? near || looksLikeKey(field)
    : near && (field.inTable || label === key || near === "barrier");
  if (!isMeantAsKey) return false;
  const guess = unknownName("key", label, near ? [near] : known);
  throw fail(near ? guess : `${guess} For a remark, start with "Note:".`);
}

function toProse(field: Field): string {
  const listed = RULE_KEYS.includes(field.key) ? field.listed : [];
  return [field.prose, ...listed.map(({ text }) => text)].join(" ");
}

function refuseMalformedKey(draft: Draft, kind: Kind, file: string): void {
  const keys = [
    ...Object.keys(allParameters(kind)).filter((key) => !isEverydayWord(key)),
    "mode",
    "barrier",
    "recipe",
  ];
  for (const part of draft.parts.slice(1)) {
    const [, word = ""] = /^(\w+)(?:[ ;=–—-]+| \w+: )(?:`.*`|\S+)$/.exec(String(part)) ?? [];
    if (!keys.includes(word.toLowerCase())) continue;
    throw new InputError(`"${part}" is not read as a key. Write "${word.toLowerCase()}: …".`, {
      file,
      line: draft.line,
    });
  }
}

function parseParameters(
  fields: Field[],
  kind: Kind,
  place: { file: string; line: number },
): Rule["params"] {
  const params: Rule["params"] = {};
  for (const [name, parameter] of Object.entries(allParameters(kind))) {
    const given = fields.filter(({ key }) => key === name);
    const { type, choices } = parameter;
    const values = given.flatMap((field) =>
      choices ? parseChoice(field, choices, place.file) : parseValues(field, type, place.file),
    );
    if (values.length > 1 && !parameter.repeats) {
      throw new InputError(`"${name}" takes one value.`, { ...place, line: given.at(-1)?.line });
    }
    if (values.length) params[name] = values;
  }
  const required = Object.keys(kind.parameters).filter((name) => kind.parameters[name]?.required);
  for (const names of [...required.map((name) => [name]), kind.needsOneOf ?? []]) {
    if (!names.length || names.some((name) => params[name])) continue;
    const wanted = names.map((name) => `"${name}:"`).join(" or ");
    throw new InputError(`${kind.id} needs ${wanted}. Add it under the rule.`, place);
  }
  if (exceptsEverything(kind, params)) {
    const line = fields.find(({ key }) => key === "except")?.line;
    const message =
      '"except" covers all that the rule names, so nothing is left to stop. Make it narrower.';
    throw new InputError(message, { ...place, line });
  }
  return params;
}

function findSingleField(fields: Field[], key: string, file: string): Field | undefined {
  const [first, second] = fields.filter((field) => field.key === key);
  if (!second) return first;
  throw new InputError(`A rule has one "${key}". Remove this one, or start a new rule.`, {
    file,
    line: second.line,
  });
}

function parseChoice<Name extends string>(
  field: Field,
  names: readonly Name[],
  file: string,
): Name {
  const value = parseValues(field, "text", file).join(" ");
  const found = names.find((name) => name === normalizeKindName(value));
  if (found) return found;
  throw new InputError(unknownName(field.key, value, names), { file, line: field.line });
}

function parseId(field: Field, file: string): string {
  const id = parseValues(field, "text", file).join(" ");
  if (/^[\p{L}\p{N}][\p{L}\p{N}._-]*$/u.test(id)) return id;
  throw new InputError(`"${id}" cannot be an id. Use letters, digits, ".", "_" and "-".`, {
    file,
    line: field.line,
  });
}
