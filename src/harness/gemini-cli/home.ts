import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import type { Trial } from "../../model/trial.ts";
import type { RunContext } from "../driver.ts";
import { writeScratchFile } from "../scratch-project.ts";

const QUIET = {
  security: { auth: { selectedType: "gemini-api-key" } },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  // A script repeats itself on purpose.
  model: { disableLoopDetection: true },
  tools: { shell: { enableInteractiveShell: false } },
  ide: { hasSeenNudge: true },
  ui: {
    hideBanner: true,
    hideTips: true,
    hideFooter: true,
    showSpinner: false,
    showShortcutsHint: false,
    hideContextSummary: true,
    loadingPhrases: "off",
  },
  hooksConfig: { notifications: false },
};

/** Prepares the scratch home, and gives the variables that point the CLI at the scripted model. */
export function prepareHome(
  stage: RunContext,
  trial: Trial,
  modelUrl: string,
): Record<string, string> {
  const file = join(stage.home, ".gemini", "settings.json");
  const installed: unknown = existsSync(file) ? parse(readFileSync(file, "utf8")) : {};
  const mcpServers = Object.fromEntries(
    Object.entries(stage.mcpServers).map(([name, [command, ...args]]) => [name, { command, args }]),
  );
  writeScratchFile(file, JSON.stringify(Object.assign({}, installed, QUIET, { mcpServers })));
  writeScratchFile(
    join(stage.home, ".gemini", "trustedFolders.json"),
    JSON.stringify(trial.untrusted ? {} : { [stage.project]: "TRUST_FOLDER" }),
  );
  return {
    GEMINI_API_KEY: "not-a-key",
    GOOGLE_GEMINI_BASE_URL: modelUrl,
    // Otherwise it loads itself twice, to have a larger heap.
    GEMINI_CLI_NO_RELAUNCH: "true",
  };
}
