import { relative } from "node:path";
import type { LocalSettingsResult } from "../install/local-settings.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import type { Resolution } from "../resolver/resolution.ts";

/** What happened to this clone's personal settings. */
export function localSettingsText({ changes }: LocalSettingsResult): string[] {
  return changes.map(({ file, action }) =>
    action === "removed"
      ? `Removed our hooks from ${relative(process.cwd(), file)}.`
      : `Copied the hooks into ${relative(process.cwd(), file)}, so that they load in every subfolder. That file stays out of git.`,
  );
}

/** One sentence for each CLI on which a project's rules do not hold from every subfolder. */
export function subfolderWarnings(resolutions: Resolution[]): string[] {
  return resolutions
    .filter(
      ({ scope, choices }) =>
        scope === "project" && choices.some(({ gaps }) => gaps.includes("subfolder")),
    )
    .map(({ platform, version }) => {
      const { name } = PLATFORMS[platform];
      return `Started in a subfolder other than a workspace package, ${name} ${version} does not enforce the rules that list the subfolder gap. Start it at the project's root, or install with --scope user as well.`;
    });
}
