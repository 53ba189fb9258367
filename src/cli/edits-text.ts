import { relative, sep } from "node:path";
import { createTwoFilesPatch } from "diff";
import type { Applied } from "../install/apply.ts";
import type { InstallPlace } from "../install/edits.ts";
import type { Edit } from "../install/workspace.ts";
import { table, wrap } from "../system/output.ts";

export interface EditReport {
  path: string;
  action: "create" | "change" | "delete";
  /** The real path, if the path goes through a symbolic link. */
  via?: string;
  /** A unified diff. Null for the generated files in the install folder. */
  diff: string | null;
}

/** Edits as they are shown: short names, and a diff for each file that people read. */
export function describeEdits(
  edits: Edit[],
  { scope, root, installFolder }: InstallPlace,
): EditReport[] {
  const prefix = { project: "", user: "~/", managed: `${root}/` }[scope];
  const generated = `${relative(root, installFolder).replaceAll(sep, "/")}/`;
  return edits.map(({ name, linkedTo, before, after }) => {
    const path = prefix + name;
    const [from, to] = [before ? path : "/dev/null", after ? path : "/dev/null"];
    const diff = name.startsWith(generated)
      ? null
      : createTwoFilesPatch(from, to, String(before ?? ""), String(after ?? "")).replace(
          /^.*?(?=^--- )/ms,
          "",
        );
    const action = !before ? "create" : after ? "change" : "delete";
    return { path, action, ...(linkedTo && { via: linkedTo }), diff };
  });
}

/** The diffs, then one line for each file. */
export function editsText(reports: EditReport[]): string[] {
  return [
    ...reports.flatMap(({ diff }) => (diff ? [diff.replaceAll("\r", "")] : [])),
    ...table(
      reports.map(({ action, path, via }) => [action, via ? `${path} (links to ${via})` : path]),
    ),
  ];
}

/** The lines to print after the edits: files that were kept, and the backup folder. */
export function afterEditsText({ backup, kept }: Applied): string[] {
  return [
    ...kept.flatMap((name) => wrap(`Kept ${name}, because it was edited.`)),
    ...(backup ? ["The former files are in:", `  ${backup}`] : []),
  ];
}
