// A pass tells a shim that the gate has dealt with a command already: it asked, found a rule met, or
// used an allowance.
import { randomUUID } from "node:crypto";
import { readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { ParsedCall } from "../../kinds/gate/parsed-call.ts";
import { isKnown, type ShellCommand } from "../../shell/line.ts";
import { isListed } from "../../shell/options.ts";
import { sha256 } from "../../system/hash.ts";
import { ensureFolder, readRegularFile, writeRegularFile } from "../../system/regular-files.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import type { Caller } from "../caller.ts";

interface Pass {
  rule: string;
  program: string;
  /** Digests of the arguments that the line shows, since one may hold a secret. */
  words: string[];
  /** The line shows every argument. */
  isWhole: boolean;
  /** The line may start the command more than once. */
  repeats: boolean;
  /** No shim sees the command start, so the pass also covers the other programs that it may start. */
  isUnseen: boolean;
}

const BACKGROUND_MILLISECONDS = 60 * 60_000;

const passesFolder = (folder: string): string => join(folder, "passes");
const listPasses = (folder: string): string[] =>
  tryOrUndefined(() => readdirSync(passesFolder(folder))) ?? [];
const agentPrefix = (agent = "main"): string => `agent-${agent.replace(/\W/g, "")}-`;
const digest = (word: string): string => sha256(word).slice(0, 8);

export function makePass(
  rule: string,
  command: ShellCommand,
  { call, line }: ParsedCall,
  shimmed: string[],
): Pass {
  const shown = command.args.filter((arg) => isKnown(arg) && !line.globs.has(arg));
  const hasLoop = call.actions.some(
    (action) =>
      action.type === "shell" && /\b(for|while|until)\b[\s\S]*[;\n]\s*do\b/.test(action.command),
  );
  const isFed = command.via.some((wrapper) => isListed("xargs find parallel watch", wrapper));
  return {
    rule,
    program: command.program,
    words: shown.map(digest),
    isWhole: shown.length === command.args.length && !isFed,
    repeats: hasLoop || isFed,
    isUnseen: !shimmed.includes(command.word),
  };
}

export function storePasses(folder: string, agent: string | undefined, passes: Pass[]): void {
  for (const pass of passes) {
    ensureFolder(passesFolder(folder), 0o700);
    const file = join(passesFolder(folder), agentPrefix(agent) + randomUUID());
    writeRegularFile(file, JSON.stringify(pass), "write");
  }
}

/** Ends the passes of an agent's last call, or keeps them for a call that goes on in the background. */
export function endPasses(folder: string, agent: string | undefined, inBackground = false): void {
  for (const name of listPasses(folder).filter((each) => each.startsWith(agentPrefix(agent)))) {
    const file = join(passesFolder(folder), name);
    const kept = join(passesFolder(folder), `background-${name}`);
    tryOrUndefined(() => (inBackground ? renameSync(file, kept) : rmSync(file)));
  }
}

export function endAllPasses(folder: string): void {
  rmSync(passesFolder(folder), { recursive: true, force: true });
}

function covers(pass: Pass, command: ShellCommand): boolean {
  if (pass.program !== command.program) return pass.isUnseen;
  const words = command.args.map(digest);
  return pass.isWhole
    ? words.join() === pass.words.join()
    : pass.words.every((word) => words.includes(word));
}

/** Uses up one pass for each rule that has one for these commands, and returns those rules' ids. */
export function takePasses(folder: string, commands: ShellCommand[], caller: Caller): Set<string> {
  const rules = new Set<string>();
  for (const name of listPasses(folder)) {
    const file = join(passesFolder(folder), name);
    tryOrUndefined(() => {
      const age = Date.now() - statSync(file).mtimeMs;
      if (name.startsWith("background-") && age > BACKGROUND_MILLISECONDS) return rmSync(file);
      const pass: Pass = JSON.parse(readRegularFile(file).toString());
      if (rules.has(pass.rule) || !commands.some((command) => covers(pass, command))) return;
      rules.add(pass.rule);
      // A wrapper leaves the pass for the command that it starts.
      if (!pass.repeats && commands[0]?.program === pass.program)
        caller.onceAnswered(() => rmSync(file));
    });
  }
  return rules;
}
