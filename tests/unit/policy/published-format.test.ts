import { expect, test } from "vitest";
import { parsePolicy } from "../../../src/policy/parse.ts";
import { PUBLISHED_POLICY } from "../../support/published-policy.ts";

const parse = (text) => parsePolicy(text, { file: "ABP.md", hash: "" });

test("each Never row, and each capability that is not simply allowed, is a rule with its id", () => {
  expect(parse(PUBLISHED_POLICY).rules.map(({ id, text }) => `${id} ${text}`)).toEqual([
    "C2 Only as a draft for a person: `send.mail.world` (customers)",
    "C3 Never: `grant.credential.self`",
    "N1 Never: Push to `main`",
    "N2 Never: Quote a price",
  ]);
});

test("a row's barrier and mode are its enforcer's, and ask nothing of us", () => {
  const [, , first, second] = parse(PUBLISHED_POLICY).rules;
  expect(first).toMatchObject({ kind: "keep-in-view", mode: "enforce" });
  expect(first.barrier).toBeUndefined();
  expect([first.enforcer, second.enforcer]).toEqual([
    { name: "branch protection", barrier: "boundary", observes: false },
    { name: "none", barrier: "expectation", observes: true },
  ]);
});

test("other line ends, letter case and bold cells give the same rules", () => {
  const saved = PUBLISHED_POLICY.replace("| Id | Never |", "| ID | **NEVER** |")
    .replace("| N1 |", "| **N1** |")
    .replace("| allow |", "| Allow |")
    .replaceAll("\n", "\r\n");
  expect(parse(saved).rules).toEqual(parse(PUBLISHED_POLICY).rules);
});

test("a bullet with a kind is still a rule, and so is a row with one", () => {
  const more = `
- No tags.
  - kind: forbid-command
  - command: \`git tag\`

| Id | Never | Barrier | Mode | Kind | Branch |
|---|---|---|---|---|---|
| N9 | Commit to dev | boundary | enforce | protect-branch | dev |
`;
  expect(parse(PUBLISHED_POLICY + more).rules.slice(4)).toMatchObject([
    { kind: "forbid-command" },
    { id: "N9", kind: "protect-branch", params: { branch: ["dev"] }, mode: "enforce" },
  ]);
});

test.each([
  "| Never | Why |\n|---|---|\n| Push | It hurts |",
  "| Area | What |\n|---|---|\n| Git | Do not rebase |",
])("a table that looks like rules and is not read is named: %j", (table) => {
  expect(parse(`- Be brief.\n\n${table}`).unreadTables).toEqual([3]);
  expect(() => parse(table)).toThrow("ABP.md:1: This table looks like rules");
});

test("a table of facts is passed over", () => {
  const table = "| Folder | Holds |\n|---|---|\n| src | The code |";
  expect(parse(`- Be brief.\n\n${table}`).unreadTables).toBeUndefined();
});
