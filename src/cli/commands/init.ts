import { lstatSync, writeFileSync } from "node:fs";
import { basename, dirname, relative } from "node:path";
import { type Command, Option } from "commander";
import { countPurposes, rulePurpose } from "../../kinds/rule-purpose.ts";
import type { Pack } from "../../model/catalogue-schema.ts";
import { appendToPolicy, loadPolicyIfExists } from "../../policy/append.ts";
import { draftingPrompt } from "../../policy/init/assist/prompt.ts";
import { withoutRepeats } from "../../policy/init/lift.ts";
import { readInstructions } from "../../policy/init/read-instructions.ts";
import { readRepository } from "../../policy/init/read-repository.ts";
import type { Repository } from "../../policy/init/repository.ts";
import { STARTER_RULES } from "../../policy/init/starter.ts";
import { listText, type NewRule, policyText } from "../../policy/init/write-policy.ts";
import { missingPartOfPack } from "../../policy/packs.ts";
import { InputError } from "../../system/errors.ts";
import { print, printJson, warn, wrap } from "../../system/output.ts";
import { findProjectRoot } from "../../system/project-root.ts";
import { ensureFolder } from "../../system/regular-files.ts";
import { activeCatalogue } from "../active-catalogue.ts";
import { addedPacksText, addPacks } from "../add-packs.ts";
import { hasConsent } from "../consent.ts";
import type { InitFlags } from "../init/flags.ts";
import { type Gathered, gatherRules } from "../init/gather.ts";
import { agrees, offerPacks, offerRules, suitablePacks } from "../init/offers.ts";
import { countsText, leftOutText, rulesText } from "../init/text.ts";
import { policyFileFromFlags } from "../policy-file.ts";
import { hasTerminal } from "../terminal.ts";

const REPLAY_HINT =
  "`abp-recipes replay` shows what the rules would have stopped in past sessions.";

export function define(command: Command): void {
  command
    .option("--from <file>", "lift the rules of a CLAUDE.md or AGENTS.md")
    .addOption(
      new Option("--assist", "have your own Claude Code draft them").conflicts([
        "printPrompt",
        "answer",
      ]),
    )
    .addOption(new Option("--print-prompt", "print what to ask any model").conflicts("answer"))
    .option("--answer <file>", "take the rules from that model's answer")
    .option("--observe", "have the lifted rules count, and never block")
    .option("-y, --yes", "do not ask")
    .option("--policy <file>", "where to write it (default: ABP.md in the project)")
    .option("--json", "print one JSON object")
    .action(init);
}

function starter(file: string, flags: InitFlags): Gathered {
  if (flags.assist || flags.printPrompt || flags.answer !== undefined || flags.observe) {
    throw new InputError("Name the instruction file too: --from CLAUDE.md");
  }
  if (lstatSync(file, { throwIfNoEntry: false })) {
    throw new InputError("This exists already, and init never overwrites. Edit it, or move it.", {
      file,
    });
  }
  return { rules: STARTER_RULES, leftOut: [], foreignCommands: [] };
}

function writeRules(file: string, rules: NewRule[], from: string, exists: boolean): void {
  if (exists) {
    appendToPolicy(file, `## From \`${basename(from)}\`\n\n${listText(rules, () => "- ")}`);
  } else {
    ensureFolder(dirname(file));
    writeFileSync(file, policyText(rules), { flag: "wx" });
  }
}

async function listMissingPacks(file: string, repository: Repository): Promise<Pack[]> {
  const present = loadPolicyIfExists(file)?.policy.rules ?? [];
  const { packs = [] } = (await activeCatalogue()).catalogue;
  return suitablePacks(packs, repository).filter(
    (pack) => missingPartOfPack(pack, present).rules.length > 0,
  );
}

async function offerNextSteps(file: string, packs: Pack[], { policy }: InitFlags): Promise<void> {
  print("", ...addedPacksText(addPacks(file, await offerPacks(packs)), file));
  if (loadPolicyIfExists(file) && (await agrees("Install the rules now?"))) {
    await (await import("./install.ts")).install({ policy });
  } else {
    print(REPLAY_HINT, "Next, run `abp-recipes install`.");
  }
}

async function init(flags: InitFlags): Promise<void> {
  const { from, json } = flags;
  const file = flags.policy ?? relative(".", policyFileFromFlags(flags));
  const repository = readRepository(findProjectRoot(process.cwd()));
  const instructions = from === undefined ? undefined : readInstructions(from);
  if (instructions !== undefined && flags.printPrompt) {
    const prompt = draftingPrompt(instructions, repository);
    return json ? printJson({ prompt }) : print(prompt);
  }

  const present = from === undefined ? undefined : loadPolicyIfExists(file)?.policy.rules;
  const { leftOut, foreignCommands, ...found } =
    instructions === undefined
      ? starter(file, flags)
      : await gatherRules(instructions, repository, flags);
  const isInteractive = hasTerminal() && !flags.yes && !json;
  const missing = withoutRepeats(found.rules, present);
  const rules = isInteractive && from !== undefined ? await offerRules(missing) : missing;
  if (!json)
    print(
      ...(isInteractive ? [""] : []),
      ...rulesText(rules, (present?.length ?? 0) + 1),
      ...leftOutText(leftOut),
    );

  for (const command of foreignCommands)
    warn(`The model wrote a check that is not in ${from}: ${command}`);
  const needsConsent = present !== undefined || (foreignCommands.length > 0 && !isInteractive);
  const written = rules.length > 0 && (!needsConsent || (await hasConsent(flags)));
  if (written) writeRules(file, rules, from ?? "", present !== undefined);
  const packs = await listMissingPacks(file, repository);
  const packIds = packs.map(({ id }) => id);
  if (json) {
    const counts = countPurposes(rules.map(rulePurpose));
    return printJson({ file, rules, leftOut, counts, written, suggestedPacks: packIds });
  }

  if (rules.length === 0) print(...wrap(`Nothing to add to ${file}.`));
  else if (!written) return;
  else
    print(
      ...wrap(
        `${present ? "Added to" : "Wrote"} ${file}${from ? ` from ${from}` : ""}, ${countsText(rules)}.`,
      ),
    );
  if (isInteractive) return offerNextSteps(file, packs, flags);
  if (packs.length > 0)
    print("Ready-made rules that suit this repository:", `  abp-recipes add ${packIds.join(" ")}`);
  print(REPLAY_HINT, "Read it over, then run `abp-recipes install`.");
}
