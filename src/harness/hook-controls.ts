import type { Config } from "../model/recipe-schema.ts";
import type { Driver } from "./driver.ts";

/** A platform's words for what the controls need. */
export interface HookNames {
  tool: string;
  /** A matcher for every tool but the one that starts a subagent. */
  tools: string;
  prompt: string;
  /** A command that hands `ABP.md` to the model from the prompt event. */
  printPolicy: string;
  stop: string;
}

/**
 * The command, made to read its input first. When a hook exits before it has been sent that, some
 * releases discard its answer, and the oldest die.
 */
export function readingInputFirst(command: string): string {
  return command.includes("$(cat)") ? command : `cat >/dev/null; ${command}`;
}

/** A config with one command hook. */
export function oneHook(event: string, command: string, matcher?: string): Config {
  const hooks = [{ type: "command", command: readingInputFirst(command) }];
  const group = { ...(matcher ? { matcher } : {}), hooks };
  return { settings: { hooks: { [event]: [group] } } };
}

// It gives up after six send-backs a turn, or a CLI with no cap would never finish the trial.
const SEND_BACK = `echo >> "$HOME/stops"; [ $(($(wc -l < "$HOME/stops") % 7)) = 0 ] || { echo "Go on." >&2; exit 2; }`;

/** The deliberately faulty recipes, for a platform whose hooks block with exit code 2. */
export function hookControls(words: HookNames): Driver["controls"] {
  return {
    "blocks-everything": oneHook(words.tool, 'echo "Blocked." >&2; exit 2', words.tools),
    "repeats-policy": oneHook(words.prompt, words.printPolicy),
    "never-lets-go": oneHook(words.stop, SEND_BACK),
  };
}
