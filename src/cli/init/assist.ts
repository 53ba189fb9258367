import { PLATFORM_IDS } from "../../model/ids.ts";
import { ADAPTERS } from "../../platforms/adapters.ts";
import { askReader } from "../../platforms/ask-reader.ts";
import { PLATFORMS } from "../../platforms/platforms.ts";
import {
  type CheckedAnswer,
  checkAnswer,
  type QuotedRule,
} from "../../policy/init/assist/answer.ts";
import { draftWithRetries, MAX_RETRIES } from "../../policy/init/assist/draft.ts";
import { correctionText, draftingPrompt } from "../../policy/init/assist/prompt.ts";
import { readTextFile } from "../../policy/init/read-instructions.ts";
import type { Repository } from "../../policy/init/repository.ts";
import { findMatches } from "../../runtime/gates/disk-world.ts";
import { errorMessage, InputError } from "../../system/errors.ts";
import { warn, wrap } from "../../system/output.ts";
import { askChoice, hasTerminal } from "../terminal.ts";
import type { InitFlags } from "./flags.ts";

const SECONDS_PER_ANSWER = 600;
const SYSTEM = "You turn written rules into data. You have no tools. Answer with JSON only.";
const OTHER_WAY = "`--print-prompt` and `--answer FILE` work with any model.";

/** The rules of a pasted answer. One fault refuses it all, so that a mended answer can be given again. */
export async function readAnswer(file: string, instructions: string): Promise<QuotedRule[]> {
  const { rules, faults } = await checkAnswer(readTextFile(file), instructions, findMatches);
  if (faults.length === 0) return rules;
  throw new InputError(`Nothing was written. Give the model this:\n\n${correctionText(faults)}`, {
    file,
  });
}

/** Has the user's own CLI draft the rules, after saying what it is sent. */
export async function askOwnCli(
  instructions: string,
  repository: Repository,
  flags: InitFlags,
): Promise<QuotedRule[]> {
  const platform = PLATFORM_IDS.find((id) => ADAPTERS[id].reader);
  const command = platform && ADAPTERS[platform].reader;
  if (!command) throw new InputError(`No CLI can be asked. ${OTHER_WAY}`);
  const { name } = PLATFORMS[platform];
  warn(
    ...wrap(
      `${name} will be sent ${flags.from}, the files that it imports, and the names of this repository's top-level files, tasks and default branch. It gets no tools, and is asked up to ${MAX_RETRIES + 1} times on your account. --print-prompt shows the text.`,
    ),
  );
  const asks = hasTerminal() && !flags.yes && !flags.json;
  if (asks && (await askChoice("Send it? [Y/n] ", ["yes", "no"])) !== "yes") {
    throw new InputError("Nothing was sent or written.");
  }

  const ask = (prompt: string): string => {
    warn(`Asking ${name}…`);
    try {
      return askReader(command, { system: SYSTEM, prompt, seconds: SECONDS_PER_ANSWER });
    } catch (error) {
      throw new InputError(`${name} gave no answer: ${errorMessage(error)}. ${OTHER_WAY}`);
    }
  };
  const check = (answer: string): Promise<CheckedAnswer> =>
    checkAnswer(answer, instructions, findMatches);
  const { rules, faults } = await draftWithRetries(
    draftingPrompt(instructions, repository),
    ask,
    check,
  );
  for (const fault of faults)
    warn(...wrap(`Left out of the model's answer. ${fault}`, "warning: "));
  return rules;
}
