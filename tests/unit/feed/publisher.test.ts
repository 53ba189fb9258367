import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { verifySignature } from "../../../src/feed/verify.ts";
import { parseAdvisories } from "../../../src/feed-service/publisher/advisories.ts";
import { createKeyFile, readKeyFile } from "../../../src/feed-service/publisher/key-file.ts";
import { publish } from "../../../src/feed-service/publisher/publish.ts";
import { newSigningKey } from "../../../src/feed-service/publisher/signing-key.ts";
import { advisoryOn, gateCatalogue, gateRecipe, temporaryFolder } from "../../support/feed.ts";

const catalogue = gateCatalogue([gateRecipe("gate"), gateRecipe("old", { versions: "<2.0.0" })]);
const advisoriesYaml = (...advisories) => stringify({ schema: 1, advisories });

async function setUpPublisher() {
  const folder = temporaryFolder();
  const names = ["keyFile", "catalogue", "advisories", "out"];
  const options = {
    ...Object.fromEntries(names.map((name) => [name, join(folder, name)])),
    days: 30,
  };
  const key = await newSigningKey();
  createKeyFile(options.keyFile, key);
  writeFileSync(options.catalogue, JSON.stringify(catalogue));
  writeFileSync(options.advisories, advisoriesYaml(advisoryOn("gate")));
  return { options, key };
}

test("each publication has the next sequence, an expiry and the advisories", async () => {
  const { options, key } = await setUpPublisher();
  await publish(options, new Date());
  await publish(options, new Date("2026-03-01T00:00:00Z"));
  const { document } = await verifySignature(readFileSync(options.out, "utf8"), key.publicKey);
  expect(document).toMatchObject({
    sequence: 2,
    expiresAt: "2026-03-31T00:00:00.000Z",
    catalogue: { advisories: [advisoryOn("gate")] },
  });
  await expect(publish({ ...options, sequence: 2 }, new Date())).rejects.toThrow("must be above");
});

test("a key file is private, and nothing overwrites or quotes it", async () => {
  const { options, key } = await setUpPublisher();
  expect(statSync(options.keyFile).mode & 0o777).toBe(0o600);
  expect(() => createKeyFile(options.keyFile, key)).toThrow("never overwritten");
  await expect(publish({ ...options, out: options.keyFile }, new Date())).rejects.toThrow(
    "not overwritten",
  );
  writeFileSync(options.keyFile, key.privateKey);
  expect(() => readKeyFile(options.keyFile)).toThrow(/keyFile: This is not a key file[^"]*$/);
});

test.each([
  [
    advisoriesYaml(advisoryOn("gat")),
    'a.yaml:3: Unknown claude-code recipe "claude-code/gat". Did you mean "claude-code/gate"?',
  ],
  [
    advisoriesYaml(advisoryOn("gate", { versions: "soon" })),
    "a.yaml:6: advisories[0].versions: is not a",
  ],
  [advisoriesYaml(advisoryOn("gate", { withdraw: true })), 'Unrecognized key: "withdraw"'],
  [
    advisoriesYaml(advisoryOn("gate"), advisoryOn("gate")),
    'a.yaml:10: The id "about-gate" is taken.',
  ],
  [advisoriesYaml(advisoryOn("gate", { use: "claude-code/old" })), "old cannot be used on >=9.0.1"],
  ["schema: 1\nadvisories: [", "a.yaml:2:"],
])("a faulty advisory is refused with its line (%#)", (text, message) => {
  expect(() => parseAdvisories(text, "a.yaml", catalogue)).toThrow(message);
});
