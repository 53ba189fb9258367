import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { signDocument } from "../../src/feed/publisher/signing-key.ts";

export const DAY = 86_400_000;

/** A folder that is removed when the test ends. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "abp-feed-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A `forbid-command` recipe, with a strip for the required check and one for an ordinary one. */
export function gateRecipe(name, { plain = "hh", wrapped = "hh", ...fields } = {}) {
  const hooks = [{ type: "command", command: "{{hook}} tool || {{refuse}}" }];
  return {
    id: `claude-code/${name}`,
    title: name,
    summary: "A gate.",
    kinds: ["forbid-command"],
    platform: "claude-code",
    versions: ">=1.0.0",
    leftOut: [],
    scopes: ["project"],
    barrier: "setting",
    include: [],
    config: { settings: { hooks: { PreToolUse: [{ matcher: "{{tools}}", hooks }] } } },
    costs: [],
    cannot: [],
    sources: ["https://docs.test/"],
    results: { project: { "forbid-command": { plain, wrapped } } },
    ...fields,
  };
}

/** A catalogue of gates on one platform. */
export function gateCatalogue(recipes, options = {}) {
  const { date = "2026-01-01", measured = ["9.0.0", "9.0.1"], advisories = [] } = options;
  const checks = [
    { id: "plain", title: "Plain", tier: "required" },
    { id: "wrapped", title: "Wrapped", tier: "ordinary" },
  ];
  const platform = {
    id: "claude-code",
    name: "Claude Code",
    runtimeRevision: options.runtimeRevision ?? 1,
    releases: measured,
    measured,
    behaviours: [],
  };
  const kinds = [{ id: "forbid-command", promise: "It does not run.", checks }];
  return { schema: 1, date, kinds, platforms: [platform], recipes, advisories };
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
