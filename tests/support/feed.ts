import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { signDocument } from "../../src/feed-service/publisher/signing-key.ts";
import { catalogue, recipe } from "./catalogue.ts";

export const DAY = 86_400_000;

/** A folder that is removed when the test ends. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "abp-feed-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The releases of a feed in a test: later than any real one, so that the feed is the newer. */
export const FED = ["9.0.0", "9.0.1", "9.0.2"];

/** A recipe that calls the hook runtime. */
export function gateRecipe(
  name,
  { strips, command = "{{hook}} tool || {{refuse}}", ...fields } = {},
) {
  const group = { matcher: "{{tools}}", hooks: [{ type: "command", command }] };
  return recipe(name, strips, {
    config: { settings: { hooks: { PreToolUse: [group] } } },
    ...fields,
  });
}

/** A catalogue for a feed. What is neither its date nor its advisories goes to its platform. */
export function gateCatalogue(recipes, { date = "2099-01-01", advisories = [], ...fields } = {}) {
  const small = catalogue(recipes, { date, advisories });
  return {
    ...small,
    platforms: [{ ...small.platforms[0], releases: FED, measured: FED, ...fields }],
  };
}

export function advisoryOn(name, fields = {}) {
  return {
    id: `about-${name}`,
    date: "2026-01-01",
    platform: "claude-code",
    versions: ">=9.0.1",
    recipe: `claude-code/${name}`,
    message: "It broke.",
    withdraws: false,
    ...fields,
  };
}

/** A signed feed that is good for a day. */
export function signedFeed(key, fields = {}) {
  const document = {
    schema: 1,
    sequence: 1,
    issuedAt: new Date().toISOString(),
    expiresAt: new Date(Date.now() + DAY).toISOString(),
    catalogue: gateCatalogue([gateRecipe("gate")]),
    ...fields,
  };
  return signDocument(document, key);
}
