import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import { InputError } from "../../system/errors.ts";

async function prompt(): Promise<string | undefined> {
  // In a terminal, readline echoes typing to its output. Discarding the output hides the key.
  const output = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: process.stdin, output, terminal: process.stdin.isTTY });
  process.stderr.write("Licence key (not shown): ");
  try {
    for await (const line of lines) return line.trim();
    return undefined;
  } finally {
    lines.close();
    process.stderr.write("\n");
  }
}

export function licenceFromEnvironment(): string | undefined {
  return process.env.ABP_FEED_TOKEN?.trim() || undefined;
}

/** The licence key. It is never a flag, which would leave it in the shell's history. */
export async function askLicence(): Promise<string> {
  const licence = licenceFromEnvironment() ?? (await prompt());
  if (licence) return licence;
  throw new InputError("No licence key was given. Set ABP_FEED_TOKEN, or type it at the prompt.");
}
