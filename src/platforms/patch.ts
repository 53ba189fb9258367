import type { Action } from "../model/tool-call.ts";

const HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to):\s*(.+)$/;

interface Section {
  verb: string;
  path: string;
  movedTo?: string;
  lines: string[];
}

function parseSections(patch: string): Section[] {
  const sections: Section[] = [];
  for (const line of patch.split(/\r?\n/)) {
    // Codex accepts an indented header, so one counts here even where it could be a line of context.
    const [, verb, path] = HEADER.exec(line.trim()) ?? [];
    const current = sections.at(-1);
    if (!verb || !path) current?.lines.push(line);
    else if (verb === "Move to" && current) current.movedTo = path;
    else sections.push({ verb, path, lines: [] });
  }
  return sections;
}

function toActions({ verb, path, movedTo, lines }: Section): Action[] {
  const side = (sign: string): string =>
    lines
      .filter((line) => line.startsWith(sign) || line.startsWith(" "))
      .map((line) => `${line.slice(1)}\n`)
      .join("");
  if (verb === "Delete File") return [{ type: "delete", path }];
  if (verb === "Add File") return [{ type: "write", path, added: side("+") }];
  const edit: Action = {
    type: "write",
    path: movedTo ?? path,
    added: side("+"),
    removed: side("-"),
  };
  // A move takes the content to a path that no rule may cover, so it reads the file too.
  return movedTo ? [{ type: "read", path }, { type: "delete", path }, edit] : [edit];
}

/** What an `apply_patch` text would do to each file. An edit's two sides include its context. */
export function patchActions(patch: string): Action[] {
  return parseSections(patch).flatMap(toActions);
}
