import { matchRule } from "../../kinds/gate/matching.ts";
import { memoryWorld } from "../../kinds/gate/memory-world.ts";
import { parseCall } from "../../kinds/gate/parsed-call.ts";
import type { Reading } from "./readers/reader.ts";

function matches({ params }: Reading, command: string): boolean {
  const world = memoryWorld();
  const call = {
    tool: "shell",
    input: {},
    cwd: world.projectRoot,
    actions: [{ type: "shell" as const, command }],
  };
  return matchRule({ params }, parseCall(call, world)).named !== undefined;
}

/**
 * A rule that does not stop its own remedy, as one against `pytest` would stop `uv run pytest`. Undefined
 * if no `except` tells the two apart.
 */
export function sparingRemedy(reading: Reading): Reading | undefined {
  const { command = [], instead = [] } = reading.params;
  if (!instead.some((each) => matches(reading, each))) return reading;
  const excepted = { ...reading, params: { ...reading.params, except: instead } };
  const works =
    command.every((each) => matches(excepted, each)) &&
    !instead.some((each) => matches(excepted, `${each} x`));
  return works ? excepted : undefined;
}
