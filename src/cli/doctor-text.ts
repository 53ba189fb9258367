import { isAbsolute, relative } from "node:path";
import type { CheckedCli, Machine } from "../doctor/diagnosis.ts";
import { type Finding, SEVERITIES } from "../doctor/finding.ts";
import type { InstalledRules } from "../doctor/installed-rules.ts";
import type { RunningResident } from "../doctor/residents.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import { wrap } from "../system/output.ts";
import { ruleCountsText } from "./rule-counts-text.ts";

/**
 * A path relative to the project if the file is inside it, so that output is the same in every
 * clone.
 */
export function shownPath(file: string, { project }: Machine): string {
  const inside = relative(project, file);
  return inside.startsWith("..") || isAbsolute(inside) ? file : inside || ".";
}

/** Replaces control characters, since a cloned settings file could contain terminal escapes. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, " ");

function checkedCliText({ platform, label, origin }: CheckedCli): string {
  return origin === "assumed"
    ? `No "${platform.program}" is on PATH: judged for the newest known ${platform.name}, ${label}.`
    : `Judged for ${platform.name} ${label}.`;
}

export function doctorText(
  findings: Finding[],
  clis: CheckedCli[],
  { installs, residents }: { installs: InstalledRules[]; residents: RunningResident[] },
  origin: string,
): string[] {
  const proviso = findings.some(({ severity }) => severity === "error")
    ? ", once the errors are mended"
    : "";
  const counts = SEVERITIES.flatMap((severity) => {
    const count = findings.filter((each) => each.severity === severity).length;
    return count > 0 ? [`${count} ${severity}${count > 1 ? "s" : ""}`] : [];
  });
  return [
    ...findings.flatMap(({ code, severity, file, line, message, fix }) => [
      `${severity} ${code}  ${printable(file)}:${line}`,
      ...wrap(printable(message), "  "),
      ...wrap(printable(fix), "  Fix: "),
      "",
    ]),
    counts.length > 0
      ? `${counts.join(", ")}. Each code is explained in docs/doctor.md.`
      : "Nothing found.",
    ...installs.flatMap(({ scope, platform, counts }) =>
      wrap(`${PLATFORMS[platform].name}, ${scope} scope${proviso}: ${ruleCountsText(counts)}`),
    ),
    ...residents.map(
      ({ scope, pid }) => `The ${scope} install has a resident judge running, as process ${pid}.`,
    ),
    ...clis.flatMap((cli) => wrap(checkedCliText(cli))),
    ...wrap(origin),
  ];
}
