import { Command } from "commander";
import { print } from "../../system/output.ts";
import { packageFile } from "../../system/package-files.ts";
import { parsePositiveInteger, runOperatorProgram } from "../operator-program.ts";
import { createKeyFile, readKeyFile } from "./key-file.ts";
import { type PublishOptions, publish } from "./publish.ts";
import { newSigningKey, newSuccessorKey } from "./signing-key.ts";

const program = new Command("feed:publisher")
  .description("Sign the catalogue for subscribers. Run this away from the server.")
  .exitOverride();

program
  .command("keygen")
  .description("make a key pair, and print its public key")
  .requiredOption("--out <file>", "the new key file")
  .action(async ({ out }: { out: string }) => {
    const key = await newSigningKey();
    createKeyFile(out, key);
    print(key.publicKey);
  });

program
  .command("rotate")
  .description("make a key pair that the present one vouches for, and print its public key")
  .requiredOption("--key-file <file>", "the present key file")
  .requiredOption("--out <file>", "the new key file")
  .action(async ({ keyFile, out }: { keyFile: string; out: string }) => {
    const key = await newSuccessorKey(readKeyFile(keyFile));
    createKeyFile(out, key);
    print(key.publicKey);
  });

program
  .command("publish")
  .description("sign the catalogue and the advisories")
  .requiredOption("--key-file <file>", "the key file")
  .requiredOption("--out <file>", "the signed feed")
  .option("--catalogue <file>", "the compiled catalogue", packageFile("dist", "catalogue.json"))
  .option("--advisories <file>", "the curated advisories", packageFile("advisories.yaml"))
  .option("--days <n>", "days until it expires", parsePositiveInteger, 30)
  .option("--sequence <n>", "default: one more than the feed at --out", parsePositiveInteger)
  .action(async (options: PublishOptions) => {
    const { sequence, expiresAt, catalogue } = await publish(options, new Date());
    print(
      `Signed sequence ${sequence}, good until ${expiresAt.slice(0, 10)}.`,
      `Recipes: ${catalogue.recipes.length}. Advisories: ${catalogue.advisories.length}.`,
    );
  });

await runOperatorProgram(program, process.argv.slice(2));
