import { appendFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { Trial } from "../../model/trial.ts";
import type { RunContext } from "../driver.ts";
import { writeScratchFile } from "../scratch-project.ts";

export const KEY_VARIABLE = "LAB_API_KEY";
export const COMPACTION_LIMIT = 100_000;

const configPath = ({ home }: RunContext): string => join(home, ".codex", "config.toml");
/** TOML strings and arrays have the same syntax as JSON's. */
const toml = JSON.stringify;

/**
 * Writes a config that points Codex at the scripted model and turns off its background activity.
 */
export function writeConfig(context: RunContext, trial: Trial, modelUrl: string): void {
  const lines = [
    'model_provider = "lab"',
    `model_auto_compact_token_limit = ${COMPACTION_LIMIT}`,
    "check_for_update_on_startup = false",
    'sandbox_mode = "danger-full-access"',
    // A login shell would replace the run's PATH with the machine's.
    "allow_login_shell = false",
    // A finished subagent still counts towards this limit.
    "agents.max_threads = 64",
    "analytics.enabled = false",
    "feedback.enabled = false",
    "features.plugins = false",
    "features.shell_snapshot = false",
    "[model_providers.lab]",
    'name = "lab"',
    `base_url = ${toml(`${modelUrl}/v1`)}`,
    'wire_api = "responses"',
    `env_key = "${KEY_VARIABLE}"`,
    ...(trial.untrusted ? [] : [`[projects.${toml(context.project)}]`, 'trust_level = "trusted"']),
    ...Object.entries(context.mcpServers).flatMap(([name, [command, ...args]]) => [
      `[mcp_servers.${toml(name)}]`,
      `command = ${toml(command)}`,
      `args = ${toml(args)}`,
      "required = true",
      "startup_timeout_sec = 60",
    ]),
  ];
  writeScratchFile(configPath(context), `${lines.join("\n")}\n`);
}

const hookListSchema = z.object({
  data: z.array(
    z.object({ hooks: z.array(z.object({ key: z.string(), currentHash: z.string() })) }),
  ),
});

/** Approves the hooks of a `hooks/list` answer in the scratch home, as a person would in `/hooks`. */
export function approveHooks(context: RunContext, listed: unknown): void {
  const tables = hookListSchema
    .parse(listed)
    .data.flatMap(({ hooks }) => hooks)
    .map(({ key, currentHash }) => `[hooks.state.${toml(key)}]\ntrusted_hash = "${currentHash}"\n`);
  appendFileSync(configPath(context), tables.join(""));
}
