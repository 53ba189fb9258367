import type { Catalogue } from "../../src/model/catalogue-schema.ts";
import { type Selection, selectedReleases } from "./answers.ts";

/** What a page needs to write a command. The platforms' own modules are too large for a browser. */
export interface CliFacts {
  /** What a line starts with, to fetch the CLI and run it. */
  launcher: string;
  platforms: Record<string, { flag: string; instructionFile?: string; afterInstall?: string }>;
}

const scopeFlag = ({ scope }: Selection): string[] =>
  scope === "project" ? [] : [`--scope ${scope}`];

/** The arguments that install what a selection shows. */
export function installArguments(
  cli: CliFacts,
  catalogue: Catalogue,
  selection: Selection,
): string {
  const { platform, allow } = selection;
  // Only double quotes work in sh, PowerShell and cmd alike. A valid range has nothing that they expand.
  const { label } = selectedReleases(catalogue, selection);
  const version = /^[\d.]+$/.test(label) ? label : `"${label}"`;
  return [
    `install --${cli.platforms[platform]?.flag} ${version}`,
    ...scopeFlag(selection),
    ...(allow.length > 0 ? [`--allow ${allow.join(",")}`] : []),
  ].join(" ");
}

/** They name no version, since `verify` would then fetch that release and pass over the visitor's. */
export function verifyArguments(selection: Selection): string {
  return ["verify", ...scopeFlag(selection)].join(" ");
}
