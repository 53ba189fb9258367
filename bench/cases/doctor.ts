import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { againstEmptyNode, CLI, type Figure, makeScratch } from "../compare.ts";

const HOOKS = 50;

export function measure(): Figure[] {
  const scratch = makeScratch();
  const hooks = Array.from({ length: HOOKS }, (_, index) => ({
    type: "command",
    command: `jq -r .tool_input.command | grep -q word-${index} && echo found >> log; true`,
  }));
  mkdirSync(join(scratch.project, ".claude"), { recursive: true });
  const settings = { hooks: { PreToolUse: [{ matcher: "Bash", hooks }] } };
  writeFileSync(
    join(scratch.project, ".claude", "settings.json"),
    JSON.stringify(settings, null, 2),
  );
  const doctor = [
    "env",
    `ABP_MANAGED_ROOT=${scratch.project}`,
    process.execPath,
    CLI,
    "doctor",
    "--claude",
  ];
  return againstEmptyNode(scratch, [
    { name: `${HOOKS} hooks`, command: [...doctor, "2.1.358"] },
    { name: `${HOOKS} hooks, for a fleet`, command: [...doctor, ">=2.1.100"] },
  ]);
}
