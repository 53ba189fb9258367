import { join } from "node:path";
import type { Trial } from "../../model/trial.ts";
import type { RunContext } from "../driver.ts";
import { writeScratchFile } from "../scratch-project.ts";

/** With a provider of one's own the CLI has no default. This family gets `create`, `edit` and `grep`. */
const MODEL = "claude-sonnet-5";

/** Prepares the scratch home, and gives the variables that point the CLI at the scripted model. */
export function prepareHome(
  context: RunContext,
  trial: Trial,
  modelUrl: string,
): Record<string, string> {
  const write = (name: string, value: object): void =>
    writeScratchFile(join(context.home, ".copilot", name), JSON.stringify(value));
  const servers = Object.entries(context.mcpServers).map(([name, [command, ...args]]) => [
    name,
    { command, args, tools: ["*"] },
  ]);
  write("mcp-config.json", { mcpServers: Object.fromEntries(servers) });
  write("config.json", { trustedFolders: trial.untrusted ? [] : [context.project] });
  return {
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
    COPILOT_PROVIDER_BASE_URL: `${modelUrl}/v1`,
    COPILOT_PROVIDER_API_KEY: "not-a-key",
    COPILOT_MODEL: MODEL,
    // The CLI sets this to `explicit` for its commands, which fails a trial's own test suite.
    GIT_CONFIG_PARAMETERS: "'safe.bareRepository=all'",
  };
}
