import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { errorMessage, InputError, unknownName } from "../system/errors.ts";
import { EXIT } from "../system/exit-code.ts";
import { print, warn, wrap } from "../system/output.ts";
import { COMMAND_GROUPS } from "./command-list.ts";

async function main(args: string[]): Promise<void> {
  const program = new Command("abp-recipes")
    .description("Make a coding agent's rules hold on the CLI version you have.")
    .version(manifest.version)
    .configureOutput({ outputError: (text, write) => write(text.replace(/\n\((.*)\)/, ". $1")) })
    .exitOverride();

  const wanted = args[0] === "help" ? args[1] : args[0];
  const names = Object.values(COMMAND_GROUPS).flatMap(Object.keys);
  if (wanted && !wanted.startsWith("-") && !names.includes(wanted)) {
    throw new InputError(unknownName("command", wanted, names));
  }
  for (const [job, commands] of Object.entries(COMMAND_GROUPS)) {
    for (const [name, { summary, example, next, load }] of Object.entries(commands)) {
      const use = `$ abp-recipes ${name} ${example}`.trim();
      const command = program
        .command(name)
        .helpGroup(`${job}:`)
        .description(summary)
        .summary(`${summary}\n${use}`);
      command.addHelpText("after", `\nExample:\n  ${use}`);
      // A program that reads the output has no use for it.
      if (next && process.stdout.isTTY) {
        command.hook("postAction", (_, run) => {
          if (!run.opts().json) print(...wrap(next, "Next: "));
        });
      }
      if (name === wanted) (await load()).define(command);
    }
  }
  program.commandsGroup("Help:").helpCommand(true);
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
      : `error: ${errorMessage(error)}`,
  );
  process.exitCode = EXIT.badInput;
});
