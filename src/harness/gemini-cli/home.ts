import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import type { Trial } from "../../model/trial.ts";
import type { RunContext } from "../driver.ts";
import { writeScratchFile } from "../scratch-project.ts";

const UNATTENDED_SETTINGS = {
  security: { auth: { selectedType: "gemini-api-key" } },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  // Scripted replies repeat on purpose.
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
  context: RunContext,
  trial: Trial,
  modelUrl: string,
): Record<string, string> {
  const file = join(context.home, ".gemini", "settings.json");
  const installed: unknown = existsSync(file) ? parse(readFileSync(file, "utf8")) : {};
  const mcpServers = Object.fromEntries(
    Object.entries(context.mcpServers).map(([name, [command, ...args]]) => [
      name,
      { command, args },
    ]),
  );
  writeScratchFile(
    file,
    JSON.stringify(Object.assign({}, installed, UNATTENDED_SETTINGS, { mcpServers })),
  );
  writeScratchFile(
    join(context.home, ".gemini", "trustedFolders.json"),
    JSON.stringify(trial.untrusted ? {} : { [context.project]: "TRUST_FOLDER" }),
  );
  return {
    GEMINI_API_KEY: "not-a-key",
    GOOGLE_GEMINI_BASE_URL: modelUrl,
    // Otherwise the CLI restarts itself to get a larger heap.
    GEMINI_CLI_NO_RELAUNCH: "true",
  };
}
