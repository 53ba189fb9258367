import { join } from "node:path";
import { compareVersions } from "../../system/compare-versions.ts";
import type { CheckedCli } from "../diagnosis.ts";
import { type Finding, finding } from "../finding.ts";
import { listNames } from "../folders.ts";

const EDITORS = [
  ".vscode",
  ".vscode-insiders",
  ".vscode-server",
  ".vscode-oss",
  ".cursor",
  ".cursor-server",
  ".windsurf",
];

/** Reports editors whose extension bundles a different CLI version from the one on PATH. */
export function editorFindings({ machine, origin, label }: CheckedCli): Finding[] {
  if (origin === "named") return [];
  return EDITORS.flatMap((editor) => {
    const file = join(machine.home, editor, "extensions");
    // An editor keeps the versions that it replaced for a while, and runs the newest.
    const version = listNames(file)
      .flatMap((name) => /^anthropic\.claude-code-(\d+\.\d+\.\d+)/.exec(name)?.[1] ?? [])
      .sort(compareVersions)
      .at(-1);
    if (!version || version === label) return [];
    const message = `An editor brings its own Claude Code ${version}, and these findings are for ${label}.`;
    return [
      finding(
        "second-cli",
        "warning",
        { file, line: 1 },
        message,
        `Run "abp-recipes doctor --claude ${version}" too.`,
      ),
    ];
  });
}
