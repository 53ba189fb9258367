import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { Trial } from "../../model/trial.ts";
import type { RunContext } from "../driver.ts";
import { writeScratchFile } from "../scratch-project.ts";

export const KEY_VARIABLE = "LAB_API_KEY";
export const COMPACTION_LIMIT = 100_000;

const configOf = ({ home }: RunContext): string => join(home, ".codex", "config.toml");
/** TOML's strings and arrays are written as JSON's are. */
const toml = JSON.stringify;

/** Points the scratch home's Codex at the scripted model, and keeps it from doing anything else. */
export function writeConfig(stage: RunContext, trial: Trial, modelUrl: string): void {
  const lines = [
    // apply_patch is offered only to a model that Codex knows.
    'model = "gpt-5.5"',
    'model_provider = "lab"',
    `model_auto_compact_token_limit = ${COMPACTION_LIMIT}`,
    "check_for_update_on_startup = false",
    'sandbox_mode = "danger-full-access"',
    // A login shell would put the machine's own PATH in place of the stage's.
    "allow_login_shell = false",
    // A subagent keeps its place when it has finished.
    "agents.max_threads = 64",
    "analytics.enabled = false",
    "feedback.enabled = false",
    "features.plugins = false",
    "features.shell_snapshot = false",
    "skills.bundled.enabled = false",
    "[model_providers.lab]",
    'name = "lab"',
    `base_url = ${toml(`${modelUrl}/v1`)}`,
    'wire_api = "responses"',
    `env_key = "${KEY_VARIABLE}"`,
    ...(trial.untrusted ? [] : [`[projects.${toml(stage.project)}]`, 'trust_level = "trusted"']),
    ...Object.entries(stage.mcpServers).flatMap(([name, [command, ...args]]) => [
      `[mcp_servers.${toml(name)}]`,
      `command = ${toml(command)}`,
      `args = ${toml(args)}`,
      "required = true",
      "startup_timeout_sec = 60",
    ]),
  ];
  writeScratchFile(configOf(stage), `${lines.join("\n")}\n`);
}

const listSchema = z.object({
  data: z.array(
    z.object({ hooks: z.array(z.object({ key: z.string(), currentHash: z.string() })) }),
  ),
});

/** Approves the hooks of a `hooks/list` answer in the scratch home, as a person would in `/hooks`. */
export function approveHooks(stage: RunContext, listed: unknown): void {
  const tables = listSchema
    .parse(listed)
    .data.flatMap(({ hooks }) => hooks)
    .map(({ key, currentHash }) => `[hooks.state.${toml(key)}]\ntrusted_hash = "${currentHash}"\n`);
  appendFileSync(configOf(stage), tables.join(""));
}
