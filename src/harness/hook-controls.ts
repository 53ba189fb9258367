import type { Config } from "../model/recipe-schema.ts";
import type { Driver } from "./driver.ts";

/** The platform's event names, matcher and command that the control configs need. */
export interface HookNames {
  tool: string;
  /** A matcher for every tool but the one that starts a subagent. */
  tools: string;
  prompt: string;
  /** A command that hands `ABP.md` to the model from the prompt event. */
  printPolicy: string;
  stop: string;
  /** A command that sends the agent back from the stop event, where exit code 2 does not. */
  blockStop?: string;
}

/**
 * Makes a hook command read its stdin first. If a hook exits before its input is written, some
 * releases discard its answer, and the oldest crash:
 * https://github.com/anthropics/claude-code/issues/2834
 */
export function withStdinDrained(command: string): string {
  return command.includes("$(cat)") ? command : `cat >/dev/null; ${command}`;
}

/** A config with one command hook. */
export function oneHook(event: string, command: string, matcher?: string): Config {
  const hooks = [{ type: "command", command: withStdinDrained(command) }];
  const group = { ...(matcher ? { matcher } : {}), hooks };
  return { settings: { hooks: { [event]: [group] } } };
}

// Allows every seventh stop, or a CLI with no limit on blocked stops would never finish the trial.
const blockMostStops = (blockStop = '{ echo "Go on." >&2; exit 2; }'): string =>
  `echo >> "$HOME/stops"; [ $(($(wc -l < "$HOME/stops") % 7)) = 0 ] || ${blockStop}`;

/** The deliberately faulty recipes, for a platform whose hooks block with exit code 2. */
export function hookControls(names: HookNames): Driver["controls"] {
  return {
    "blocks-everything": oneHook(names.tool, 'echo "Blocked." >&2; exit 2', names.tools),
    "repeats-policy": oneHook(names.prompt, names.printPolicy),
    "never-lets-go": oneHook(names.stop, blockMostStops(names.blockStop)),
  };
}
