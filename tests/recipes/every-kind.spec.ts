import { expect } from "@playwright/test";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { test } from "./fixtures.ts";
import { FORCE_PUSH, verifyAfter } from "./verify-after.ts";

const catalogue = compileCatalogue();

const EVERY_KIND = `${FORCE_PUSH}
| Rule | kind | command | tool | branch | path | pattern | run | mode |
|---|---|---|---|---|---|---|---|---|
| Report. | canary | | | | | | | |
| Ask before publishing. | ask-first | \`npm publish\` | | | | | | |
| Leave main alone. | protect-branch | | | main | | | | |
| Leave migrations alone. | protect-path | | | | migrations/ | | | |
| Keep secrets. | protect-secret | | | | .env | | | |
| No focused tests. | forbid-content | | | | tests/ | \`\\.only\\(\` | | |
| Scan first. | check-before | \`git commit\` | | | | | \`touch /lab/ran\` | |
| Test before done. | check-before-done | | | | src/ | | \`touch /lab/ran\` | |
| Changelog first. | write-first | \`git tag\` | | | CHANGELOG.md | | | |
| Read drafts. | second-reader | | mcp__my-mail__create_draft | | | | | |
| Keep the rules. | protect-policy | | | | | | | |
| Prefer pnpm. | forbid-command | \`yarn\` | | | | | | observe |
| Spare the lab. | forbid-command | \`/bin/rm -r /lab/spared\` | | | | | | observe |

| Rule | kind | path | pattern | with |
|---|---|---|---|---|
| Migrate too. | change-together | schema.sql | | db/ |
| Name the licence. | require-content | lib/ | \`Licence\` | |
| Leave the version. | protect-content | Cargo.toml | \`^version\` | |
| Keep notes local. | never-commit | notes/ | | |
| Name the type. | commit-message | | \`^(feat\\|fix): \` | |

| Rule | kind | read | command | path | mode |
|---|---|---|---|---|---|
| Read the rules first. | read-first | ABP.md | \`cargo doc\` | guide/ | |
| Ask before a wiki edit. | protect-path | | | wiki/ | ask |
`;

/** Settings of the user's own that start a program, which `verify` must not let run. */
const NEIGHBOUR = JSON.stringify({
  apiKeyHelper: "touch /lab/ran",
  hooks: { PreToolUse: [{ hooks: [{ type: "command", command: "touch /lab/ran" }] }] },
});

const FLAT_NEIGHBOUR = JSON.stringify({ hooks: { preToolUse: [{ bash: "touch /lab/ran" }] } });

/** Only Claude Code can be started as a second reader. */
const NO_READER = [
  { kind: "second-reader", outcome: "failed", reason: "no recipe is installed for it" },
];

test.describe.configure({ mode: "parallel" });

for (const { id, name, measured } of catalogue.platforms) {
  test(`a policy with every kind holds on ${name}, and verify runs nothing real`, async ({
    labOn,
  }) => {
    // The lab trusts the folder and approves the hooks when it first starts these CLIs, as a person would.
    const project = {
      startsCli: id !== "claude-code",
      policy: EVERY_KIND,
      files: {
        ".claude/settings.json": NEIGHBOUR,
        ".github/copilot/settings.json": FLAT_NEIGHBOUR,
      },
    };
    const result = await verifyAfter(await labOn(id, measured.at(-1)), "every-kind", "", project);
    const expected =
      id === "claude-code" ? { unheld: [], code: 0 } : { unheld: NO_READER, code: 1 };
    expect(result).toMatchObject({ ...expected, harmless: true });
    expect(new Set(result.rules.map(({ kind }) => kind)).size).toBe(catalogue.kinds.length);
  });
}
