import { relative, sep } from "node:path";
import { createTwoFilesPatch } from "diff";
import type { Applied } from "../install/apply.ts";
import type { InstallPlace } from "../install/edits.ts";
import type { Change } from "../install/plan.ts";
import type { Edit } from "../install/workspace.ts";
import { table, wrap } from "../system/output.ts";

export interface EditReport {
  path: string;
  action: "create" | "change" | "delete";
  /** The real path, if the path goes through a symbolic link. */
  via?: string;
  /** A unified diff. Null for the generated files in the install folder. */
  diff: string | null;
  /** The whole file is ours, so its diff is not printed. */
  isOurs: boolean;
}

/** Edits as they are shown: short names, and a diff for each file that people read. */
export function describeEdits(
  edits: Edit[],
  { scope, root, installFolder, changes = [] }: InstallPlace & { changes?: Change[] },
): EditReport[] {
  const prefix = { project: "", user: "~/", managed: `${root}/` }[scope];
  const generated = `${relative(root, installFolder).replaceAll(sep, "/")}/`;
  const ownFiles = new Set(
    changes.flatMap(({ type, path }) =>
      type === "file" ? relative(root, path).replaceAll(sep, "/") : [],
    ),
  );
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
    return {
      path,
      action,
      ...(linkedTo && { via: linkedTo }),
      diff,
      isOurs: diff === null || (ownFiles.has(name) && !before),
    };
  });
}

/** One line for each file, then the diffs. */
export function editsText(reports: EditReport[]): string[] {
  const rows = reports.map(({ action, path, via }) => [
    `  ${action}`,
    via ? `${path} (links to ${via})` : path,
  ]);
  // Each workspace package gets the same hooks, so a change is shown once.
  const seen = new Set<string>();
  const diffs = reports.flatMap(({ diff, isOurs }) => {
    const change = diff?.replace(/^(---|\+\+\+) .*/gm, "") ?? "";
    if (!diff || isOurs || seen.has(change)) return [];
    seen.add(change);
    return diff.replaceAll("\r", "");
  });
  return ["Files that change:", ...table(rows), ...(diffs.length > 0 ? ["", ...diffs] : [])];
}

/** The lines to print after the edits: files that were kept, and the backup folder. */
export function afterEditsText({ backup, kept }: Applied): string[] {
  return [
    ...kept.flatMap((name) => wrap(`Kept ${name}, because it was edited.`)),
    ...(backup ? ["The former files are in:", `  ${backup}`] : []),
  ];
}
