import type { Node } from "jsonc-parser";
import { toolMiscasedAs } from "../../model/tool-names.ts";
import { compareVersions } from "../../system/compare-versions.ts";
import { nodeAt } from "../../system/json-text.ts";
import type { CheckedCli } from "../diagnosis.ts";
import { type Finding, finding, type Location } from "../finding.ts";
import { ifObserved, versionText, wasObserved, withEffectOnFile } from "../observed.ts";
import {
  effectiveProperties,
  isEmptyNode,
  locateNode,
  type SettingsFile,
} from "../settings-file.ts";
import type { RuleFlaw } from "./dead-rules.ts";
import { findRuleFlaw } from "./dead-rules.ts";
import { FIRST_RELEASE } from "./releases.ts";
import { isDeniedBy } from "./rule-coverage.ts";

/** Folders that are usual at the root of a file system, and rare at the root of a project. */
const SYSTEM_PATH = /^\/(Users|home|root|etc)\//;
const DENY_LIKE_KEY =
  /^(den(y|ied)|block(ed)?|disallow(ed)?|forbid(den)?)(_?(tools|commands|paths|files|list))?$/i;

function listDenyRules({ root }: SettingsFile): Node[] {
  return (
    nodeAt(root, ["permissions", "deny"])?.children?.filter(({ type }) => type === "string") ?? []
  );
}

/** The tools whose path rules the CLI never consults, each with the tool whose rules it does. */
const JUDGED_AS: Record<string, string> = {
  Write: "Edit",
  MultiEdit: "Edit",
  NotebookEdit: "Edit",
  Glob: "Read",
};

/** A deny rule where it stands, among the deny rules of every file. */
interface DenyRule {
  rule: string;
  tool: string;
  inner: string | undefined;
  at: Location;
  denyRules: string[];
}

function miscasedFindings(
  cli: CheckedCli,
  { rule, tool, at, denyRules }: DenyRule,
  meantTool: string,
): Finding[] {
  const meant = rule.replace(tool, meantTool);
  const isHarmless =
    isDeniedBy(denyRules, meant) && wasObserved(cli, "lower-case-rule-voids-file") === "no";
  const message = `"${rule}" denies nothing: case counts.`;
  const miscased = finding(
    "rule-wrong-case",
    isHarmless ? "note" : "error",
    at,
    message,
    `Write "${meant}".`,
  );
  return ifObserved(
    cli,
    withEffectOnFile(cli, miscased, "lower-case-rule-voids-file"),
    "lower-case-rule-does-nothing",
  );
}

function ignoredPathFindings(
  cli: CheckedCli,
  { rule, tool, inner, at, denyRules }: DenyRule,
): Finding[] {
  const meant = `${JUDGED_AS[tool]}(${inner})`;
  if (isDeniedBy(denyRules, meant) || denyRules.includes(tool)) return [];
  const isUnreadable = tool !== "NotebookEdit" && isDeniedBy(denyRules, `Read(${inner})`);
  const readDeniesWrites = cli.versions.every(
    (each) => compareVersions(each, FIRST_RELEASE.readRuleDeniesWrites) >= 0,
  );
  if (isUnreadable && readDeniesWrites) return [];
  // A file must be read before it is changed, so on older releases a Read rule still guards one that exists.
  const effect = isUnreadable
    ? `on ${versionText(cli)} a new file can be made there`
    : `the path can be ${tool === "Glob" ? "listed" : "written"}`;
  const message = `"${rule}" is accepted and ignored, so ${effect}.`;
  const ignored = finding(
    "write-rule-ignored",
    isUnreadable ? "warning" : "error",
    at,
    message,
    `Write "${meant}".`,
  );
  return ifObserved(cli, ignored, "write-rule-is-ignored");
}

function flawFinding(
  { rule, at, denyRules }: DenyRule,
  { why, meant, matchesLiterally }: RuleFlaw,
): Finding {
  const effect = matchesLiterally ? "matches only a command with a star in it" : "matches nothing";
  const exposure = matchesLiterally ? "warning" : "error";
  const severity = meant && isDeniedBy(denyRules, meant) ? "note" : exposure;
  return finding(
    "rule-matches-nothing",
    severity,
    at,
    `"${rule}" ${effect}: ${why}.`,
    meant ? `Write "${meant}".` : "Rewrite the rule.",
  );
}

function singleSlashFindings(
  cli: CheckedCli,
  { rule, tool, inner = "", at, denyRules }: DenyRule,
): Finding[] {
  const meant = `${tool}(/${inner})`;
  if (!/^(Read|Edit)$/.test(tool) || !SYSTEM_PATH.test(inner) || denyRules.includes(meant))
    return [];
  const message = `One slash does not start at the root of the machine, so "${rule}" misses ${inner}.`;
  return ifObserved(
    cli,
    finding("rule-single-slash", "warning", at, message, `Write "${meant}".`),
    "one-slash-rule-misses",
  );
}

function denyRuleFindings(
  cli: CheckedCli,
  rule: string,
  at: Location,
  denyRules: string[],
): Finding[] {
  const [, tool = "", inner] = /^(\w+)(?:\((.*)\))?$/s.exec(rule) ?? [];
  const denyRule = { rule, tool, inner, at, denyRules };
  const meantTool = toolMiscasedAs(tool);
  if (meantTool) return miscasedFindings(cli, denyRule, meantTool);
  if (Object.hasOwn(JUDGED_AS, tool) && inner && inner !== "*")
    return ignoredPathFindings(cli, denyRule);
  const flaw = findRuleFlaw(rule, cli.machine.os);
  return flaw ? [flawFinding(denyRule, flaw)] : singleSlashFindings(cli, denyRule);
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
        finding(
          "invented-permissions",
          isEmptyNode(node) ? "warning" : "error",
          locateNode(settings, node),
          message,
          fix,
        ),
        "invented-permissions-does-nothing",
      );
    }),
  ];
}
