import type { CheckedCli } from "../diagnosis.ts";
import { type Finding, finding } from "../finding.ts";
import type { ShapeFault } from "../hook-entries.ts";
import { withEffectOnFile } from "../observed.ts";

const EXAMPLE_GROUP = '{ "matcher": "…", "hooks": [{ "type": "command", "command": "…" }] }';

export function shapeFinding(cli: CheckedCli, fault: ShapeFault): Finding {
  // Newer releases skip a malformed entry, but still ignore the whole file if it is under
  // PreToolUse: https://github.com/anthropics/claude-code/issues/75081
  const gate = fault.event === "PreToolUse" ? "malformed-gate-voids-file" : undefined;
  if (fault.kind === "object-matcher") {
    const message = `The matcher must be a text, but is of type ${fault.detail}, so its hooks never fire.`;
    return withEffectOnFile(
      cli,
      finding("object-matcher", "error", fault, message, 'Write it as "Edit|Write".'),
      gate ?? "object-matcher-voids-file",
    );
  }
  if (fault.kind === "loose-handler") {
    const message = `This ${fault.event} handler is outside a group, so it never fires.`;
    return withEffectOnFile(
      cli,
      finding("handler-outside-group", "error", fault, message, `Wrap it: ${EXAMPLE_GROUP}`),
      gate ?? "loose-handler-voids-file",
    );
  }
  const message = `This entry never fires: ${fault.detail}.`;
  return withEffectOnFile(
    cli,
    finding(
      "malformed-hook",
      "error",
      fault,
      message,
      `Give each event a list of groups: ${EXAMPLE_GROUP}`,
    ),
    gate ?? "malformed-entry-voids-file",
  );
}
