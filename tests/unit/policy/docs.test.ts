import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { ENFORCED_PARAMETERS } from "../../../src/kinds/kind.ts";
import { ALL_KINDS } from "../../../src/kinds/kinds.ts";
import { liftRules } from "../../../src/policy/init/lift.ts";
import { COMMON_KEYS } from "../../../src/policy/keys.ts";
import { parsePolicy } from "../../../src/policy/parse.ts";
import { REPOSITORY } from "../../support/repository.ts";

const FILE = resolve(import.meta.dirname, "../../../docs/policy.md");
const page = readFileSync(FILE, "utf8");

function renderSection({ id, promise, parameters, needsOneOf }) {
  const rows = Object.entries(parameters).map(([name, { type, summary, required, repeats }]) => {
    const others = needsOneOf?.includes(name) && needsOneOf.filter((each) => each !== name);
    const needed = others ? `or \`${others.join("`, `")}\`` : required ? "yes" : "no";
    return `| \`${name}\` | ${type} | ${needed.replace(/^or/, "this or")} | ${repeats ? "yes" : "no"} | ${summary} |`;
  });
  const table = ["| Key | Type | Required | Repeats | Meaning |", "|---|---|---|---|---|", ...rows];
  return [`### ${id}`, promise, ...(rows.length ? [table.join("\n")] : [])].join("\n\n");
}

test("the reference of kinds equals their definitions (vitest --update rewrites it)", async () => {
  const reference = ALL_KINDS.map(renderSection).join("\n\n");
  const current = page.replace(/(?<=^## Kinds\n).*?(?=^## )/ms, () => `\n${reference}\n\n`);
  await expect(current).toMatchFileSnapshot(FILE);
});

test("every common key is described", () => {
  const keys = [...COMMON_KEYS, ...Object.keys(ENFORCED_PARAMETERS)];
  expect(keys.filter((key) => !page.includes(`\n| \`${key}\` |`))).toEqual([]);
});

test("the examples parse", () => {
  const examples = [...page.matchAll(/```markdown\n(.*?)```/gs)];
  const policies = examples.map(([, text]) => parsePolicy(text, { file: "", hash: "" }));
  expect(policies.map(({ rules }) => rules.length)).toEqual([3, 2]);
  expect(policies[0].version).toBe("0.1");
});

test("the sentences get the kinds that the page on init gives them", () => {
  const lifting = readFileSync(resolve(FILE, "../init.md"), "utf8");
  const rows = [...lifting.matchAll(/^\| ([A-Z].*\.) \| `([a-z-]+)` \|$/gm)];
  expect(rows).toHaveLength(16);
  for (const [, sentence, kind] of rows) {
    expect(liftRules(`- ${sentence}`, REPOSITORY).rules).toMatchObject([{ kind }]);
  }
});
