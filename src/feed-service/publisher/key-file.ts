import { existsSync, readFileSync } from "node:fs";
import { writeAtomically } from "../../system/atomic-write.ts";
import { InputError } from "../../system/errors.ts";
import { tryParseJson } from "../../system/json.ts";
import { type SigningKey, signingKeySchema } from "./signing-key.ts";

/** Reads a key file. Errors never quote its contents, which include the private key. */
export function readKeyFile(file: string): SigningKey {
  if (!existsSync(file)) {
    throw new InputError("There is no such key file. Make one with `keygen`.", { file });
  }
  const parsed = signingKeySchema.safeParse(tryParseJson(readFileSync(file, "utf8")));
  if (parsed.success) return parsed.data;
  throw new InputError("This is not a key file of format 1, as `keygen` writes it.", { file });
}

/** Writes a new key file. Throws if the file exists. */
export function createKeyFile(file: string, key: SigningKey): void {
  if (existsSync(file)) {
    throw new InputError("This file exists, and a key is never overwritten. Name another.", {
      file,
    });
  }
  writeAtomically(file, `${JSON.stringify(key, null, 2)}\n`, "private");
}
