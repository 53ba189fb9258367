import type { Config } from "../catalogue/recipe-schema.ts";
import type { Driver } from "./driver.ts";

/** A platform's words for what the controls need. */
export interface ControlWords {
  tool: string;
  /** A matcher for every tool but the one that starts a subagent. */
  tools: string;
  prompt: string;
  /** A command that hands `ABP.md` to the model from the prompt event. */
  printPolicy: string;
  stop: string;
}

/** A config with one command hook. */
export function oneHook(event: string, command: string, matcher?: string): Config {
  const group = { ...(matcher ? { matcher } : {}), hooks: [{ type: "command", command }] };
  return { settings: { hooks: { [event]: [group] } } };
}

// It gives up after six send-backs a turn, or a CLI with no cap would never finish the trial.
const SEND_BACK = `echo >> "$HOME/stops"; [ $(($(wc -l < "$HOME/stops") % 7)) = 0 ] || { echo "Go on." >&2; exit 2; }`;

/** Some CLIs discard the answer of a hook that exits before it has been sent its input. */
const patient: typeof oneHook = (event, command, matcher) =>
  oneHook(event, `cat >/dev/null; ${command}`, matcher);

/** The deliberately faulty recipes, for a platform whose hooks block with exit code 2. */
export function hookControls(words: ControlWords): Driver["controls"] {
  return {
    "blocks-everything": patient(words.tool, 'echo "Blocked." >&2; exit 2', words.tools),
    "repeats-policy": patient(words.prompt, words.printPolicy),
    "never-lets-go": patient(words.stop, SEND_BACK),
  };
}
