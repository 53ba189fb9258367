import type { Node } from "jsonc-parser";
import { nodeAt } from "../../system/json-text.ts";
import type { CheckedCli } from "../diagnosis.ts";
import { type Finding, finding, type Location } from "../finding.ts";
import { ifObserved, withEffectOnFile } from "../observed.ts";
import { effectiveProperties, locateNode, type SettingsFile } from "../settings-file.ts";
import { toolMiscasedAs } from "./names.ts";

/** Folders that are at the root of a machine, and hardly ever at that of a project. */
const MACHINE_PATH = /^\/(Users|home|root|etc)\//;
const SOUNDS_PROTECTIVE =
  /^(den(y|ied)|block(ed)?|disallow(ed)?|forbid(den)?)(_?(tools|commands|paths|files|list))?$/i;

function deniedIn({ root }: SettingsFile): Node[] {
  return (
    nodeAt(root, ["permissions", "deny"])?.children?.filter(({ type }) => type === "string") ?? []
  );
}

function ruleFindings(subject: CheckedCli, rule: string, at: Location, all: string[]): Finding[] {
  const [, tool = "", inner] = /^(\w+)(?:\((.*)\))?$/s.exec(rule) ?? [];
  const meant = toolMiscasedAs(tool);
  if (meant) {
    const miscased = finding(
      "rule-wrong-case",
      "error",
      at,
      `"${rule}" denies nothing: case counts.`,
      `Write "${rule.replace(tool, meant)}".`,
    );
    return ifObserved(
      subject,
      withEffectOnFile(subject, miscased, "lower-case-rule-voids-file"),
      "lower-case-rule-does-nothing",
    );
  }
  if (!inner || inner === "*") return [];
  if (tool === "Write" && !all.includes(`Edit(${inner})`) && !all.includes("Edit")) {
    const message = `"${rule}" is accepted and ignored, so the path can be written.`;
    return ifObserved(
      subject,
      finding(
        "write-rule-ignored",
        "error",
        at,
        message,
        `Write "Edit(${inner})", which covers every tool that writes.`,
      ),
      "write-rule-is-ignored",
    );
  }
  if (
    !/^(Read|Edit)$/.test(tool) ||
    !MACHINE_PATH.test(inner) ||
    all.includes(`${tool}(/${inner})`)
  )
    return [];
  const message = `One slash does not start at the root of the machine, so "${rule}" misses ${inner}.`;
  return ifObserved(
    subject,
    finding("rule-single-slash", "warning", at, message, `Write "${tool}(/${inner})".`),
    "one-slash-rule-misses",
  );
}

/** The keys that look like protection, in places where the CLI reads none. */
function inventedIn(root: Node | undefined): [string, Node][] {
  const protective = (node: Node | undefined): [string, Node][] =>
    effectiveProperties(node).filter(([key]) => SOUNDS_PROTECTIVE.test(key));
  const permissions = nodeAt(root, ["permissions"]);
  return [
    ...protective(root),
    ...effectiveProperties(permissions)
      .filter(([key, node]) =>
        key === "deny"
          ? node.type !== "array"
          : SOUNDS_PROTECTIVE.test(key) || protective(node).length > 0,
      )
      .map(([key, node]): [string, Node] => [`permissions.${key}`, node]),
  ];
}

/** The deny rules of a file that deny nothing. */
export function permissionFindings(
  subject: CheckedCli,
  settings: SettingsFile,
  files: SettingsFile[],
): Finding[] {
  const all = files.flatMap(deniedIn).map(({ value }): string => value);
  const fix = 'List rules in permissions.deny, such as "Read(./.env)".';
  return [
    ...deniedIn(settings).flatMap((node) =>
      ruleFindings(subject, node.value, locateNode(settings, node), all),
    ),
    ...inventedIn(settings.root).flatMap(([key, node]) => {
      const message = `"${key}" in this shape is no setting, so it denies nothing.`;
      return ifObserved(
        subject,
        finding("invented-permissions", "error", locateNode(settings, node), message, fix),
        "invented-permissions-does-nothing",
      );
    }),
  ];
}
