import { expect, test } from "vitest";
import { liftRules } from "../../../src/policy/init/lift.ts";
import { STARTER_RULES } from "../../../src/policy/init/starter.ts";
import { policyText } from "../../../src/policy/init/write-policy.ts";
import { parsePolicy } from "../../../src/policy/parse.ts";
import { REPOSITORY } from "../../support/repository.ts";

const lift = (markdown) => liftRules(markdown, REPOSITORY);
const liftedTexts = (markdown) => lift(markdown).rules.map(({ text }) => text);

test("the starter reads back as it was written, also past rule 9", () => {
  const rules = [...STARTER_RULES, ...STARTER_RULES, ...STARTER_RULES];
  expect(parsePolicy(policyText(rules), { file: "", hash: "" }).rules).toMatchObject(rules);
});

test("descriptions, code, comments and repeats are left out", () => {
  const markdown = `# App

A shop. Prices must be in cents. It avoids rounding. We like tests.

- The API is in \`src/api\`.
- Prices must be in cents. It avoids rounding.
- The \`never\` type is in use.

<!-- - Never do this old thing. -->

\`\`\`
- Never run \`x\`.
\`\`\``;
  expect(liftedTexts(markdown)).toEqual(["Prices must be in cents. It avoids rounding."]);
});

test("a contents list, headings and descriptions are no rules", () => {
  const markdown = `# Never-ending rules

## Rules

- [Never commit secrets](#never-commit-secrets)
- \`src/\`: the code
- **Testing**

## Notes

- The cache never expires, and the server always answers.
- If you don't need the app, skip it.
- No setup required`;
  expect(liftedTexts(markdown)).toEqual([]);
});

test("two rules in one bullet become two, and the one with no kind stays prose", () => {
  expect(
    lift("- Never force-push; do not edit `vendor/`, and always be brief.").rules,
  ).toMatchObject([
    { text: "Never force-push.", kind: "forbid-command" },
    { text: "Do not edit `vendor/`.", kind: "protect-path" },
    { text: "Always be brief.", kind: "keep-in-view" },
  ]);
});

test("a rule that rests on its heading or its code block says so in its words", () => {
  const markdown = `## Off limits

| Path | Why |
|---|---|
| \`vendor/\` | Copied from upstream |

## Before each commit

\`\`\`sh
pnpm lint  # quick
$ pnpm test
\`\`\``;
  expect(lift(markdown).rules).toMatchObject([
    { text: "Off limits: `vendor/` — Copied from upstream", params: { path: ["vendor/"] } },
    {
      text: "Before each commit: `pnpm lint`, `pnpm test`",
      params: { run: ["pnpm lint", "pnpm test"] },
    },
  ]);
  expect(lift(markdown.replaceAll("\n", "\r\n"))).toEqual(lift(markdown));
});

test("an item keeps the words that lead its list, without which it would say the opposite", () => {
  const markdown = `## Never

- Run \`npm publish\`

## Git

Do not:

- Rebase shared branches

## Rules

- Keep commits small.
- Never:
  - Skip hooks`;
  expect(liftedTexts(markdown)).toEqual([
    "Never: Run `npm publish`",
    "Do not: Rebase shared branches",
    "Keep commits small.",
    "Never: Skip hooks",
  ]);
});

test("a rule that would be read as a key is reported and left out", () => {
  expect(lift("- kind: must be set")).toEqual({ rules: [], leftOut: ["kind: must be set"] });
});

test("a new policy is laid out as Prettier would, which is kept off an author's own markup", () => {
  const write = (text) => policyText([{ text, kind: "keep-in-view", params: {}, mode: "enforce" }]);
  const head = "---\nversion: 0.1\n---\n\n# Rules for this repository\n\n";
  expect(write("**Never** run `a_b`.")).toBe(`${head}1. **Never** run \`a_b\`.\n`);
  expect(write("*Never* push.")).toBe(`${head}<!-- prettier-ignore -->\n1. *Never* push.\n`);
  expect(parsePolicy(write("*Never* push."), { file: "", hash: "" }).rules).toHaveLength(1);
});
