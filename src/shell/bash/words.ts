import { type ParameterExpansionPart, parse, type Word, type WordPart } from "unbash";
import { STEP } from "../limits.ts";
import { isKnown, UNKNOWN } from "../line.ts";
import { escapeGlob } from "../wildcards.ts";
import { expandBraces } from "./braces.ts";
import { countWork, fork, nextDepth, type Walk } from "./scope.ts";

/** A stretch of a word. `loose` text is split at spaces, and a `gap` parts an array's values. */
interface Piece {
  text: string;
  type: "fixed" | "glob" | "loose" | "gap";
}

function valuesOf(name: string, { scope }: Walk): string[] {
  if (name === "PWD") return scope.folders.length === 1 ? scope.folders : [UNKNOWN];
  const isPosition = /^[1-9]\d*$/.test(name);
  const values = scope.variables.get(isPosition || name === "*" ? "@" : name)?.values ?? [UNKNOWN];
  if (!isPosition) return values;
  // An unknown word may have been several, which would move all those after it.
  const upToIt = values.slice(0, Number(name));
  return upToIt.includes(UNKNOWN) ? [UNKNOWN] : [values[Number(name) - 1] ?? ""];
}

function parameterValues(part: ParameterExpansionPart, walk: Walk): string[] {
  const { parameter, prefix, index, operation } = part;
  const all = valuesOf(parameter, walk);
  const isList = /^[@*]$/.test(index?.text ?? parameter);
  const isPlain = !prefix && (isList || !index);
  const values = isList ? all : all.slice(0, 1);
  if (isPlain && !operation) return values;
  if (isPlain && operation?.type === "Default" && /[-?]/.test(operation.operator)) {
    if (values.every(isKnown) && values.join("") !== "") return values;
    if (
      operation.operator.endsWith("-") &&
      /^[a-z_]/i.test(parameter) &&
      !walk.scope.variables.has(parameter)
    ) {
      walk.line.doubts.add("a variable may not have its default");
      return [expandUnsplit(operation.operand, { ...walk, depth: nextDepth(walk) })];
    }
  }
  walk.follow(part, walk);
  return [UNKNOWN];
}

function piecesOfPart(part: WordPart, walk: Walk, quoted: boolean): Piece[] {
  const expanded = (values: string[]): Piece[] => {
    const unknownSplit = !quoted && walk.scope.variables.has("IFS");
    const joined = quoted && /^\$(\*|\{.*\*\]?\})$/.test(part.text) ? [values.join(" ")] : values;
    return (unknownSplit ? [UNKNOWN] : joined).flatMap((text, index): Piece[] => {
      countWork(walk, STEP + text.length);
      const piece: Piece = { text, type: quoted ? "fixed" : "loose" };
      return index > 0 ? [{ text: " ", type: "gap" }, piece] : [piece];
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
      return part.parts.flatMap((child) => piecesOfPart(child, walk, true));
    case "SimpleExpansion": {
      const values = valuesOf(part.text.slice(1), walk);
      return expanded(/^\$[@*]$/.test(part.text) ? values : values.slice(0, 1));
    }
    case "ParameterExpansion":
      return expanded(parameterValues(part, walk));
    case "CommandExpansion": {
      const output = part.script ? walk.follow(part.script, fork(walk)) : UNKNOWN;
      let end = output.length;
      while (output[end - 1] === "\n") end -= 1;
      return expanded([output.slice(0, end)]);
    }
    case "ProcessSubstitution": {
      const output = walk.follow(part, walk);
      const path = `/dev/fd/${63 + walk.line.written.size}`;
      walk.line.written.set(path, output);
      return [{ text: path, type: "fixed" }];
    }
    default:
      walk.follow(part, walk);
      if (part.type === "ArithmeticExpansion" || /[$`]/.test(part.text)) {
        return [{ text: UNKNOWN, type: "fixed" }];
      }
      return [{ text: part.text, type: part.type === "BraceExpansion" ? "fixed" : "glob" }];
  }
}

function piecesOf(word: Word, walk: Walk, quoted: boolean): Piece[] {
  countWork(walk, STEP + word.text.length);
  const pieces = word.parts?.flatMap((part) => piecesOfPart(part, walk, quoted)) ?? [
    { text: word.value, type: "fixed" },
  ];
  const [first] = pieces;
  if (first && /^~(\/|$)/.test(word.text)) {
    first.text = valuesOf("HOME", walk).join("") + first.text.slice(1);
  }
  return pieces;
}

function bracesExpanded(word: Word, walk: Walk): Word[] {
  const braces = word.parts?.find((part) => part.type === "BraceExpansion");
  if (!braces) return [word];

  const before = word.text.slice(0, braces.pos - word.pos);
  const after = word.text.slice(braces.end - word.pos);
  const alternatives = expandBraces(braces.text);
  if (!alternatives) walk.follow(braces, walk);
  return (alternatives ?? [UNKNOWN]).flatMap((alternative) => {
    countWork(walk, 10 * (STEP + word.text.length));
    const command = parse(`: ${before}${alternative}${after}`).commands[0]?.command;
    const [inner] = command?.type === "Command" ? command.args : [];
    return inner?.type === "Word" ? bracesExpanded(inner, { ...walk, depth: nextDepth(walk) }) : [];
  });
}

function fieldsOfPieces(pieces: Piece[], walk: Walk): string[] {
  const fields: Piece[][] = [[]];
  for (const piece of pieces) {
    if (piece.type === "gap") fields.push([]);
    else if (piece.type !== "loose") fields.at(-1)?.push(piece);
    else {
      for (const [index, text] of piece.text.split(/[ \t\n]+/).entries()) {
        countWork(walk, STEP);
        if (index > 0) fields.push([]);
        if (text) fields.at(-1)?.push({ text, type: /[*?[]/.test(text) ? "glob" : "fixed" });
      }
    }
  }
  return fields
    .filter((field) => field.length > 0)
    .map((field) => {
      const text = field.map((piece) => piece.text).join("");
      if (field.some((piece) => piece.type === "glob") && !walk.line.globs.has(text)) {
        const parts = field.map((each) =>
          each.type === "glob" ? each.text : escapeGlob(each.text),
        );
        walk.line.globs.set(text, { pattern: parts.join(""), dot: false });
      }
      return text;
    });
}

/** The arguments that a word becomes. Follows the commands that it substitutes. */
export function expandWord(word: Word, walk: Walk): string[] {
  return bracesExpanded(word, walk).flatMap((each) =>
    fieldsOfPieces(piecesOf(each, walk, false), walk),
  );
}

/** The text of a word that is not split, such as an assignment's value. */
export function expandUnsplit(word: Word, walk: Walk): string {
  return piecesOf(word, walk, true)
    .map((piece) => piece.text)
    .join("");
}

/** The text of an unquoted heredoc's parts. */
export function expandHeredoc(parts: readonly WordPart[], walk: Walk): string {
  return parts.flatMap((part) => piecesOfPart(part, walk, true).map(({ text }) => text)).join("");
}
