import { existsSync } from "node:fs";
import { join } from "node:path";
import { installFolderFor } from "../install/locations.ts";
import { LOCK_FILE } from "../model/lock-schema.ts";
import type { CheckedCli } from "./diagnosis.ts";
import { type Finding, finding } from "./finding.ts";
import { type HookEntry, isOurs } from "./hook-entries.ts";
import { reinstallAdvice } from "./installs.ts";

/** Reports our hooks whose install is gone. Where the lock remains, drift names each missing file. */
export function missingInstallFindings({ machine }: CheckedCli, entries: HookEntry[]): Finding[] {
  return (["project", "user"] as const).flatMap((scope) => {
    const folder = installFolderFor(scope, machine);
    const launcher = scope === "user" ? "/.abp/user/hook.sh" : "/.abp/hook.sh";
    const entry = entries.find(
      (each) =>
        each.scope === scope && isOurs(each) && String(each.handler.command).includes(launcher),
    );
    const remains = [LOCK_FILE, "hook.sh"].some((name) => existsSync(join(folder, name)));
    if (!entry || remains) return [];
    const message = `Our hooks are here, and ${join(folder, "hook.sh")} is not. No rule is kept in view, and each gate refuses every call that it watches.`;
    return [finding("script-missing", "error", entry, message, reinstallAdvice(scope))];
  });
}
