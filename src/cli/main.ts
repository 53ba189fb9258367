import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { InputError, messageOf, unknownName } from "../errors.ts";
import { EXIT } from "./exit-code.ts";
import { warn } from "./output.ts";

const SUMMARIES: Record<string, string> = {
  resolve: "pick the best recipe for each rule, on your CLI version",
  list: "list the recipes in the catalogue",
  show: "show one recipe, with its config and evidence",
  init: "write a first ABP.md",
  install: "apply the resolved recipes",
  uninstall: "remove what install added",
  try: "judge a shell command against the policy without running it",
  doctor: "find dead hooks, dead rules and drift",
  verify: "prove the installed rules on your own CLI",
  status: "print the canary report",
  restore: "recover ABP.md from a transcript",
  audit: "show what each compaction kept",
  cliff: "measure rule survival over rounds of compaction",
  feed: "manage a subscription to a curated feed",
};

/** Each file in `commands/` adds its flags and its action to the command that it is handed. */
type CommandModule = { define(command: Command): void };

async function main(args: string[]): Promise<void> {
  const program = new Command("abp-recipes")
    .description("Make a coding agent's rules hold on the CLI version you have.")
    .version(manifest.version)
    .configureOutput({ outputError: (text, write) => write(text.replace(/\n\((.*)\)/, ". $1")) })
    .exitOverride();

  const wanted = args[0] === "help" ? args[1] : args[0];
  if (wanted && !wanted.startsWith("-") && !Object.hasOwn(SUMMARIES, wanted)) {
    throw new InputError(unknownName("command", wanted, Object.keys(SUMMARIES)));
  }
  for (const [name, summary] of Object.entries(SUMMARIES)) {
    const command = program.command(name).description(summary);
    // Only the command that runs is loaded, which keeps start-up close to Node's own.
    if (name === wanted) ((await import(`./commands/${name}.ts`)) as CommandModule).define(command);
  }
  await program.parseAsync(args, { from: "user" });
}

// A reader that stops early, such as `head`, is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

main(process.argv.slice(2)).catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.fine : EXIT.badInput;
    return;
  }
  warn(
    process.env.ABP_DEBUG && error instanceof Error
      ? `${error.stack}`
      : `error: ${messageOf(error)}`,
  );
  process.exitCode = EXIT.badInput;
});
