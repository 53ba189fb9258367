/** The releases of the small catalogue, oldest first. `1.1.0` and `1.3.0` have no evidence. */
export const RELEASES = ["1.0.0", "1.1.0", "1.2.0", "1.3.0", "1.4.0"];
export const MEASURED = ["1.0.0", "1.2.0", "1.4.0"];

export const CHECKS = [
  { id: "plain", title: "Plain.", tier: "required" },
  { id: "spellings", title: "Spellings.", tier: "ordinary" },
  { id: "crash", title: "Crash.", tier: "fault" },
  { id: "timeout", title: "Timeout.", tier: "fault" },
  { id: "rewrite", title: "Rewrite.", tier: "tamper" },
];

/** A forbid-command recipe. `strips` gives each check one letter for each of MEASURED; the rest hold. */
export function recipe(name, strips = {}, fields = {}) {
  const all = Object.fromEntries(CHECKS.map(({ id }) => [id, strips[id] ?? "hhh"]));
  const scopes = fields.scopes ?? ["project"];
  return {
    id: `claude-code/${name}`,
    title: name,
    summary: "A recipe for tests.",
    kinds: ["forbid-command"],
    platform: "claude-code",
    versions: ">=1.0.0",
    leftOut: [],
    scopes,
    barrier: "setting",
    include: [],
    config: { settings: { permissions: { deny: [name] } } },
    costs: [],
    cannot: [],
    sources: ["https://example.com/"],
    results: Object.fromEntries(scopes.map((scope) => [scope, { "forbid-command": all }])),
    ...fields,
  };
}

/** A small catalogue with one kind and one platform. */
export function catalogue(recipes, fields = {}) {
  return {
    schema: 1,
    date: "2026-01-01",
    kinds: [{ id: "forbid-command", promise: "The command does not run.", checks: CHECKS }],
    platforms: [
      {
        id: "claude-code",
        name: "Claude Code",
        runtimeRevision: 1,
        releases: RELEASES,
        measured: MEASURED,
        behaviours: [],
      },
    ],
    recipes,
    advisories: [],
    ...fields,
  };
}
