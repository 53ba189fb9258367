import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ReaderQuestion } from "../model/reader.ts";
import { runProgram } from "../system/programs.ts";
import { tryOrUndefined } from "../system/try-or-undefined.ts";
import type { ReaderCommand } from "./reader-command.ts";

/** Asks a model through the user's own CLI, which is already logged in. Throws, saying why. */
export function askReader(command: ReaderCommand, question: ReaderQuestion): string {
  const { seconds } = question;
  const { program, args, input, env } = command.start(question);
  // An empty folder, so that the reader's CLI finds no project to tell the model about.
  const cwd = mkdtempSync(join(tmpdir(), "abp-reader-"));
  const { error, status, stdout, stderr } = runProgram(program, args, {
    cwd,
    input,
    env: { ...process.env, ...env },
    timeout: seconds * 1000,
    killSignal: "SIGKILL",
  });
  // Windows keeps the folder while a program that the CLI started runs in it.
  tryOrUndefined(() => rmSync(cwd, { recursive: true, force: true }));

  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  if (code === "ETIMEDOUT") throw new Error(`it did not answer in ${seconds} seconds`);
  if (code === "ENOENT") throw new Error(`\`${program}\` is not on PATH`);
  const answer = stdout ? command.parseAnswer(stdout) : "";
  if (error || status !== 0) {
    throw new Error(`\`${program}\` failed (${stderr?.trim().slice(-300) || code || status})`);
  }
  return answer;
}
