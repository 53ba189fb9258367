import { resolvePolicyPath, type World } from "../../kinds/gate/world.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import { valueAt } from "../../system/json.ts";
import { tryReadJson } from "../../system/json-file.ts";
import type { HookContext } from "../hook-context.ts";
import type { FileVersion } from "./file-version.ts";

/**
 * The settings files that the CLI or our own hooks write while a call is under way, as with an
 * approval. Each one's version differs only with what decides whether our hooks run.
 */
export function readSharedSettings(
  { platform, target, compiled }: HookContext,
  root: string,
  { home }: World,
): Map<string, FileVersion> {
  const { config } = PLATFORMS[platform];
  const isPersonal = (path: string): boolean => /^~\/.*\.(json|toml)$/.test(path);
  const isLocal = (path: string): boolean =>
    Object.values(PLATFORMS).some((each) => path === each.config.subfolders?.localSettings);
  const shared = target.guardedPaths.filter((path) => isPersonal(path) || isLocal(path));
  return new Map(
    shared.map((given) => {
      const path = resolvePolicyPath({ projectRoot: root, home }, given);
      const settings = tryReadJson(path);
      const hooks =
        compiled.scope === "user" && isPersonal(given) ? valueAt(settings, ["hooks"]) : undefined;
      const ours = JSON.stringify(hooks ?? {}).split(".abp/").length;
      return [
        path,
        { mode: "100644", stamp: `${Boolean(config.turnsHooksOff(settings))} ${ours}` },
      ];
    }),
  );
}
