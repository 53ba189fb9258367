import type { Node } from "jsonc-parser";
import { toolMiscasedAs } from "../../model/tool-names.ts";
import { nodeAt } from "../../system/json-text.ts";
import type { CheckedCli } from "../diagnosis.ts";
import { type Finding, finding, type Location } from "../finding.ts";
import { ifObserved, withEffectOnFile } from "../observed.ts";
import { effectiveProperties, locateNode, type SettingsFile } from "../settings-file.ts";

/** Folders that are usual at the root of a file system, and rare at the root of a project. */
const SYSTEM_PATH = /^\/(Users|home|root|etc)\//;
const DENY_LIKE_KEY =
  /^(den(y|ied)|block(ed)?|disallow(ed)?|forbid(den)?)(_?(tools|commands|paths|files|list))?$/i;

function listDenyRules({ root }: SettingsFile): Node[] {
  return (
    nodeAt(root, ["permissions", "deny"])?.children?.filter(({ type }) => type === "string") ?? []
  );
}

function denyRuleFindings(
  cli: CheckedCli,
  rule: string,
  at: Location,
  denyRules: string[],
): Finding[] {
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
      cli,
      withEffectOnFile(cli, miscased, "lower-case-rule-voids-file"),
      "lower-case-rule-does-nothing",
    );
  }
  if (!inner || inner === "*") return [];
  if (tool === "Write" && !denyRules.includes(`Edit(${inner})`) && !denyRules.includes("Edit")) {
    const message = `"${rule}" is accepted and ignored, so the path can be written.`;
    return ifObserved(
      cli,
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
    !SYSTEM_PATH.test(inner) ||
    denyRules.includes(`${tool}(/${inner})`)
  )
    return [];
  const message = `One slash does not start at the root of the machine, so "${rule}" misses ${inner}.`;
  return ifObserved(
    cli,
    finding("rule-single-slash", "warning", at, message, `Write "${tool}(/${inner})".`),
    "one-slash-rule-misses",
  );
}

/** Keys that look like deny lists, in places where the CLI does not read one. */
function findInventedKeys(root: Node | undefined): [string, Node][] {
  const denyLikeKeys = (node: Node | undefined): [string, Node][] =>
    effectiveProperties(node).filter(([key]) => DENY_LIKE_KEY.test(key));
  const permissions = nodeAt(root, ["permissions"]);
  return [
    ...denyLikeKeys(root),
    ...effectiveProperties(permissions)
      .filter(([key, node]) =>
        key === "deny"
          ? node.type !== "array"
          : DENY_LIKE_KEY.test(key) || denyLikeKeys(node).length > 0,
      )
      .map(([key, node]): [string, Node] => [`permissions.${key}`, node]),
  ];
}

/** The deny rules of a file that deny nothing. */
export function permissionFindings(
  cli: CheckedCli,
  settings: SettingsFile,
  files: SettingsFile[],
): Finding[] {
  const denyRules = files.flatMap(listDenyRules).map(({ value }): string => value);
  const fix = 'List rules in permissions.deny, such as "Read(./.env)".';
  return [
    ...listDenyRules(settings).flatMap((node) =>
      denyRuleFindings(cli, node.value, locateNode(settings, node), denyRules),
    ),
    ...findInventedKeys(settings.root).flatMap(([key, node]) => {
      const message = `"${key}" in this shape is no setting, so it denies nothing.`;
      return ifObserved(
        cli,
        finding("invented-permissions", "error", locateNode(settings, node), message, fix),
        "invented-permissions-does-nothing",
      );
    }),
  ];
}
