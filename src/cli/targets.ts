import { detectVersion } from "../platforms/detect.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import type { NamedVersions } from "../platforms/version-flags.ts";
import { namedVersions } from "../platforms/version-flags.ts";
import type { Target } from "../resolver/resolution.ts";
import { InputError } from "../system/errors.ts";
import type { SharedFlags } from "./flags.ts";

/** The platforms whose CLI is on PATH. */
export function detectedVersions(): NamedVersions {
  return Object.values(PLATFORMS).flatMap((platform) => {
    const version = detectVersion(platform);
    return version ? [{ platform, version }] : [];
  });
}

/** The targets that the flags name or, with none named, the CLIs that are installed. */
export function targetsFromFlags(flags: SharedFlags): Target[] {
  const named = namedVersions(flags);
  const found = named.length > 0 ? named : detectedVersions();
  if (found.length === 0) {
    const programs = Object.values(PLATFORMS).map(({ program }) => program);
    throw new InputError(
      `No agent CLI is on PATH (${programs.join(", ")}). Name a version, such as --claude latest.`,
    );
  }
  const { scope, allow } = flags;
  return found.map(({ platform, version }) => ({ platform: platform.id, version, scope, allow }));
}
