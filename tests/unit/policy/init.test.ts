import { expect, test } from "vitest";
import { liftRules } from "../../../src/policy/init/lift.ts";
import { STARTER_RULES } from "../../../src/policy/init/starter.ts";
import { policyText } from "../../../src/policy/init/write-policy.ts";
import { parsePolicy } from "../../../src/policy/parse.ts";

const liftedTexts = (markdown) => liftRules(markdown).rules.map(({ text }) => text);

test("the starter reads back as it was written, also past rule 9", () => {
  const rules = [...STARTER_RULES, ...STARTER_RULES, ...STARTER_RULES];
  expect(parsePolicy(policyText(rules), { file: "", hash: "" }).rules).toMatchObject(rules);
});

test.each([
  ["Never run `git reset --hard`.", "forbid-command", { command: ["git reset --hard"] }],
  ["**NEVER** run `a b`, `c` or `d`!", "forbid-command", { command: ["a b", "c", "d"] }],
  [
    "IMPORTANT: You must not run `make clean`: it takes an hour.",
    "forbid-command",
    { command: ["make clean"] },
  ],
  [
    "Don't use `pip install`. Use `uv add` instead.",
    "forbid-command",
    { command: ["pip install"], instead: ["uv add"] },
  ],
  ["Use pnpm, not npm.", "forbid-command", { command: ["npm"], instead: ["pnpm"] }],
  [
    "Always use `pnpm` (not `npm` or `yarn`)",
    "forbid-command",
    { command: ["npm", "yarn"], instead: ["pnpm"] },
  ],
  ["Use uv instead of pip3", "forbid-command", { command: ["pip3"], instead: ["uv"] }],
  ["Never force-push.", "forbid-command", { command: ["git push --force"] }],
  ["Do not edit `dist/`.", "protect-path", { path: ["dist/"] }],
  [
    "Never modify files in `src/**/gen/` by hand — they are generated.",
    "protect-path",
    { path: ["src/**/gen/"] },
  ],
  ["Never read `.env` files.", "protect-secret", { path: [".env"] }],
  ["Never commit or push to `main`.", "protect-branch", { branch: ["main"] }],
])("%s gets a kind, and only observes", (text, kind, params) => {
  expect(liftRules(`- ${text}`).rules).toEqual([{ text, kind, params, mode: "observe" }]);
});

test.each([
  "Never run `npm publish` without asking.",
  "Never run `terraform apply` in production.",
  "Never run `pytest`. The exception is CI.",
  "Never run `rm -rf <folder>`.",
  "Never use `any`.",
  "Use tabs, not spaces.",
  "Use pnpm, not npm, in the web folder.",
  "Do not edit `dist/` unless asked.",
  "Do not change `process.env`.",
  "Never force-push to main.",
  "Never forget to run `npm test`.",
  "Always run `npm test`.",
])("%s stays prose", (text) => {
  expect(liftRules(`- ${text}`).rules).toMatchObject([{ text, kind: "keep-in-view" }]);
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
  expect(liftRules("- kind: must be set")).toEqual({ rules: [], leftOut: ["kind: must be set"] });
});

test("a new policy is laid out as Prettier would, which is kept off an author's own markup", () => {
  const write = (text) => policyText([{ text, kind: "keep-in-view", params: {}, mode: "enforce" }]);
  const head = "---\nversion: 0.1\n---\n\n# Rules for this repository\n\n";
  expect(write("**Never** run `a_b`.")).toBe(`${head}1. **Never** run \`a_b\`.\n`);
  expect(write("*Never* push.")).toBe(`${head}<!-- prettier-ignore -->\n1. *Never* push.\n`);
  expect(parsePolicy(write("*Never* push."), { file: "", hash: "" }).rules).toHaveLength(1);
});
