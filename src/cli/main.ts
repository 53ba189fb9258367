import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { errorMessage, InputError, unknownName } from "../system/errors.ts";
import { EXIT } from "../system/exit-code.ts";
import { warn } from "../system/output.ts";

/** Each file in `commands/` adds its flags and its action to the command that it is handed. */
type CommandModule = { define(command: Command): void };

// Only the command that runs is loaded, which keeps start-up close to Node's own.
const COMMANDS: Record<string, { summary: string; load(): Promise<CommandModule> }> = {
  resolve: {
    summary: "pick the best recipe for each rule, on your CLI version",
    load: () => import("./commands/resolve.ts"),
  },
  list: { summary: "list the recipes in the catalogue", load: () => import("./commands/list.ts") },
  show: {
    summary: "show one recipe, with its config and evidence",
    load: () => import("./commands/show.ts"),
  },
  init: {
    summary: "write a first ABP.md, or lift the rules of a CLAUDE.md",
    load: () => import("./commands/init.ts"),
  },
  add: {
    summary: "append a pack of ready-made rules to ABP.md",
    load: () => import("./commands/add.ts"),
  },
  install: { summary: "apply the resolved recipes", load: () => import("./commands/install.ts") },
  uninstall: {
    summary: "remove what install added",
    load: () => import("./commands/uninstall.ts"),
  },
  try: {
    summary: "judge a command, a read or a write without running it",
    load: () => import("./commands/try.ts"),
  },
  test: {
    summary: "judge the examples that stand beside the rules",
    load: () => import("./commands/test.ts"),
  },
  log: { summary: "show what each rule did", load: () => import("./commands/log.ts") },
  replay: {
    summary: "show what the policy would have done to past calls",
    load: () => import("./commands/replay.ts"),
  },
  allow: { summary: "let one call past a rule", load: () => import("./commands/allow.ts") },
  doctor: {
    summary: "find dead hooks, dead rules and drift",
    load: () => import("./commands/doctor.ts"),
  },
  verify: {
    summary: "prove the installed rules on your own CLI",
    load: () => import("./commands/verify.ts"),
  },
  check: {
    summary: "judge a branch's diff and commits by the rules of its base",
    load: () => import("./commands/check.ts"),
  },
  status: { summary: "print the canary report", load: () => import("./commands/status.ts") },
  restore: {
    summary: "recover ABP.md from a transcript",
    load: () => import("./commands/restore.ts"),
  },
  audit: {
    summary: "show what each compaction of your sessions kept",
    load: () => import("./commands/audit.ts"),
  },
  cliff: {
    summary: "measure rule survival over rounds of compaction",
    load: () => import("./commands/cliff.ts"),
  },
  feed: {
    summary: "manage a subscription to a curated feed",
    load: () => import("./commands/feed.ts"),
  },
};

async function main(args: string[]): Promise<void> {
  const program = new Command("abp-recipes")
    .description("Make a coding agent's rules hold on the CLI version you have.")
    .version(manifest.version)
    .configureOutput({ outputError: (text, write) => write(text.replace(/\n\((.*)\)/, ". $1")) })
    .exitOverride();

  const wanted = args[0] === "help" ? args[1] : args[0];
  if (wanted && !wanted.startsWith("-") && !Object.hasOwn(COMMANDS, wanted)) {
    throw new InputError(unknownName("command", wanted, Object.keys(COMMANDS)));
  }
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (name === wanted) (await load()).define(command);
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
      : `error: ${errorMessage(error)}`,
  );
  process.exitCode = EXIT.badInput;
});
