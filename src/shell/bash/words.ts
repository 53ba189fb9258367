import { type ParameterExpansionPart, parse, type Word, type WordPart } from "unbash";
import { STEP_COST } from "../limits.ts";
import { isKnown, UNKNOWN } from "../line.ts";
import { escapeGlob } from "../wildcards.ts";
import { expandBraces } from "./braces.ts";
import { countWork, nextDepth, noteVariable, substitutionState, type WalkState } from "./scope.ts";

/** Part of a word. `unquoted` text is split into fields. A `separator` divides an array's values. */
interface Piece {
  text: string;
  type: "fixed" | "glob" | "unquoted" | "separator";
}

/** What these stand for, on any machine, unless the line sets them. */
const USUAL_VALUES = new Map([
  ["SHELL", "sh"],
  ["TMPDIR", "/tmp"],
]);

const DEFAULT_SEPARATORS = " \t\n";

const fieldSeparators = ({ scope }: WalkState): string =>
  scope.variables.get("IFS")?.values[0] ?? DEFAULT_SEPARATORS;

/** Splits text as `IFS` says: at each run of its white space, and at each of its other characters. */
function splitAtSeparators(text: string, separators: string): string[] {
  if (separators === DEFAULT_SEPARATORS || !isKnown(separators)) return text.split(/[ \t\n]+/);
  const space = `[${separators.replace(/\S/g, "")}]`;
  const other = `[${separators.replace(/\s/g, "").replace(/[\\\]^-]/g, "\\$&")}]`;
  return text.split(new RegExp(`${space}*${other}${space}*|${space}+`));
}

function variableValues(name: string, { scope }: WalkState): string[] {
  if (name === "PWD") return scope.folders.length === 1 ? scope.folders : [UNKNOWN];
  const isPosition = /^[1-9]\d*$/.test(name);
  const values = scope.variables.get(isPosition || name === "*" ? "@" : name)?.values ?? [
    USUAL_VALUES.get(name) ?? UNKNOWN,
  ];
  if (!isPosition) return values;
  // An unknown word may have been several, which would move all those after it.
  const upToIt = values.slice(0, Number(name));
  return upToIt.includes(UNKNOWN) ? [UNKNOWN] : [values[Number(name) - 1] ?? ""];
}

function parameterValues(part: ParameterExpansionPart, state: WalkState): string[] {
  const { parameter, prefix, index, operation } = part;
  const all = variableValues(parameter, state);
  // `${#X}` and `${X:+set}` do not give the value.
  const givesValue =
    prefix !== "#" && !(operation?.type === "Default" && operation.operator.endsWith("+"));
  if (givesValue && !all.every(isKnown)) noteVariable(prefix === "!" ? "*" : parameter, state);
  const isList = /^[@*]$/.test(index?.text ?? parameter);
  const isPlain = !prefix && (isList || !index);
  const values = isList ? all : all.slice(0, 1);
  if (isPlain && !operation) return values;
  if (isPlain && operation?.type === "Default" && /[-?=]/.test(operation.operator)) {
    if (values.every(isKnown) && values.join("") !== "") return values;
    if (
      !operation.operator.endsWith("?") &&
      /^[a-z_]/i.test(parameter) &&
      !state.scope.variables.has(parameter)
    ) {
      state.line.doubts.add("a variable may not have its default");
      return [expandUnsplit(operation.operand, { ...state, depth: nextDepth(state) })];
    }
  }
  state.follow(part, state);
  return [UNKNOWN];
}

function expandPart(part: WordPart, state: WalkState, quoted: boolean): Piece[] {
  const expanded = (values: string[]): Piece[] => {
    const separators = fieldSeparators(state);
    const unknownSplit = !quoted && !isKnown(separators);
    const isJoined = quoted && /^\$(\*|\{.*\*\]?\})$/.test(part.text);
    const joined = isJoined ? [values.join(separators.charAt(0))] : values;
    return (unknownSplit ? [UNKNOWN] : joined).flatMap((text, index): Piece[] => {
      countWork(state, STEP_COST + text.length);
      const piece: Piece = { text, type: quoted ? "fixed" : "unquoted" };
      return index > 0 ? [{ text: " ", type: "separator" }, piece] : [piece];
    });
  };
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [{ text: part.value, type: "fixed" }];
    case "DoubleQuoted":
    case "LocaleString":
      if (part.parts.length === 0) return [{ text: "", type: "fixed" }];
      return part.parts.flatMap((child) => expandPart(child, state, true));
    case "SimpleExpansion": {
      const values = variableValues(part.text.slice(1), state);
      if (!values.every(isKnown)) noteVariable(part.text.slice(1), state);
      return expanded(/^\$[@*]$/.test(part.text) ? values : values.slice(0, 1));
    }
    case "ParameterExpansion":
      return expanded(parameterValues(part, state));
    case "CommandExpansion": {
      const output = part.script ? state.follow(part.script, substitutionState(state)) : UNKNOWN;
      let end = output.length;
      while (output[end - 1] === "\n") end -= 1;
      return expanded([output.slice(0, end)]);
    }
    case "ProcessSubstitution": {
      const output = state.follow(part, state);
      const path = `/dev/fd/${63 + state.line.written.size}`;
      state.line.written.set(path, output);
      return [{ text: path, type: "fixed" }];
    }
    default:
      state.follow(part, state);
      if (part.type === "ArithmeticExpansion" || /[$`]/.test(part.text)) {
        return [{ text: UNKNOWN, type: "fixed" }];
      }
      return [{ text: part.text, type: part.type === "BraceExpansion" ? "fixed" : "glob" }];
  }
}

function splitIntoPieces(word: Word, state: WalkState, quoted: boolean): Piece[] {
  countWork(state, STEP_COST + word.text.length);
  const pieces = word.parts?.flatMap((part) => expandPart(part, state, quoted)) ?? [
    { text: word.value, type: "fixed" },
  ];
  const [first] = pieces;
  if (first && /^~(\/|$)/.test(word.text)) {
    first.text = variableValues("HOME", state).join("") + first.text.slice(1);
  }
  return pieces;
}

function expandWordBraces(word: Word, state: WalkState): Word[] {
  const braces = word.parts?.find((part) => part.type === "BraceExpansion");
  if (!braces) return [word];

  const before = word.text.slice(0, braces.pos - word.pos);
  const after = word.text.slice(braces.end - word.pos);
  const alternatives = expandBraces(braces.text);
  if (!alternatives) state.follow(braces, state);
  return (alternatives ?? [UNKNOWN]).flatMap((alternative) => {
    countWork(state, 10 * (STEP_COST + word.text.length));
    const command = parse(`: ${before}${alternative}${after}`).commands[0]?.command;
    const [inner] = command?.type === "Command" ? command.args : [];
    return inner?.type === "Word"
      ? expandWordBraces(inner, { ...state, depth: nextDepth(state) })
      : [];
  });
}

function splitIntoFields(pieces: Piece[], state: WalkState): string[] {
  const fields: Piece[][] = [[]];
  for (const piece of pieces) {
    if (piece.type === "separator") fields.push([]);
    else if (piece.type !== "unquoted") fields.at(-1)?.push(piece);
    else {
      const texts = splitAtSeparators(piece.text, fieldSeparators(state));
      for (const [index, text] of texts.entries()) {
        countWork(state, STEP_COST);
        if (index > 0) fields.push([]);
        const isBetweenSeparators = index > 0 && index < texts.length - 1;
        if (text || isBetweenSeparators)
          fields.at(-1)?.push({ text, type: /[*?[]/.test(text) ? "glob" : "fixed" });
      }
    }
  }
  return fields
    .filter((field) => field.length > 0)
    .map((field) => {
      const text = field.map((piece) => piece.text).join("");
      if (field.some((piece) => piece.type === "glob") && !state.line.globs.has(text)) {
        const parts = field.map((each) =>
          each.type === "glob" ? each.text : escapeGlob(each.text),
        );
        state.line.globs.set(text, { pattern: parts.join(""), dot: false });
      }
      return text;
    });
}

/** The arguments that a word becomes. Follows the commands that it substitutes. */
export function expandWord(word: Word, state: WalkState): string[] {
  return expandWordBraces(word, state).flatMap((each) =>
    splitIntoFields(splitIntoPieces(each, state, false), state),
  );
}

/** The text of a word that is not split, such as an assignment's value. */
export function expandUnsplit(word: Word, state: WalkState): string {
  return splitIntoPieces(word, state, true)
    .map((piece) => piece.text)
    .join("");
}

/** The text of an unquoted heredoc's parts. */
export function expandHeredoc(parts: readonly WordPart[], state: WalkState): string {
  return parts.flatMap((part) => expandPart(part, state, true).map(({ text }) => text)).join("");
}
