import { nodeAt } from "../../system/json-text.ts";
import type { CheckedCli } from "../diagnosis.ts";
import { type Finding, finding } from "../finding.ts";
import { ifObserved, versionText, withEffectOnFile } from "../observed.ts";
import type { SettingsFile, SyntaxFault } from "../settings-file.ts";

/** Whether the file could be read well enough to see that ignoring it loses no hook and no rule. */
function holdsNoRules({ platform }: CheckedCli, { root, scope }: SettingsFile): boolean {
  return (
    root !== undefined &&
    scope !== "managed" &&
    !platform.config.ruleKeys.some((key) => nodeAt(root, [key]))
  );
}

export function syntaxFindings(
  cli: CheckedCli,
  settings: SettingsFile,
  fault: SyntaxFault,
): Finding[] {
  const invalid = (message: string, fix: string): Finding<"invalid-json"> =>
    finding("invalid-json", holdsNoRules(cli, settings) ? "warning" : "error", fault, message, fix);
  switch (fault.kind) {
    case "unreadable":
      return [
        finding(
          "unreadable-settings",
          "warning",
          fault,
          `This file was not checked: ${fault.detail}`,
          "Make it a file that this account can read.",
        ),
      ];
    case "comment":
      return [
        withEffectOnFile(
          cli,
          invalid("A comment is not JSON.", "Remove the comments."),
          "comment-voids-file",
        ),
      ];
    case "syntax":
      return [
        withEffectOnFile(
          cli,
          invalid(`This is not valid JSON (${fault.detail}).`, "Mend the syntax."),
          "trailing-comma-voids-file",
        ),
      ];
    case "bom": {
      const message = `On ${versionText(cli)} a byte order mark turns off every hook in this file.`;
      return ifObserved(cli, invalid(message, "Save it as UTF-8 without one."), "bom-voids-file");
    }
  }
}
