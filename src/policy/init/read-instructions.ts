import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { InputError } from "../../system/errors.ts";
import { decodePolicy } from "../decode.ts";
import { MAX_POLICY_SIZE } from "../parse.ts";

export function readTextFile(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new InputError("No such file.", { file });
  if (stats.size > MAX_POLICY_SIZE) throw new InputError("This is over 1 MB.", { file });
  return decodePolicy(readFileSync(file), file);
}

/** An instruction file's text, with each line that only imports a Markdown file replaced by it. */
export function readInstructions(file: string, seen = new Set<string>()): string {
  const text = readTextFile(file);
  if (seen.has(realpathSync(file))) return "";
  seen.add(realpathSync(file));

  return text.replace(/^@([^\s/~]\S*\.md)[ \t]*$/gm, (line, path: string) => {
    const imported = resolve(dirname(file), path);
    return existsSync(imported) ? `\n${readInstructions(imported, seen)}\n` : line;
  });
}
