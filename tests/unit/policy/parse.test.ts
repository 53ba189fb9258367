import { describe, expect, test } from "vitest";
import { ALL_KINDS } from "../../../src/kinds/kinds.ts";
import { decodePolicy } from "../../../src/policy/decode.ts";
import { policyHash } from "../../../src/policy/hash.ts";
import { policyText } from "../../../src/policy/init/write-policy.ts";
import { parsePolicy } from "../../../src/policy/parse.ts";

const parse = (text) => parsePolicy(text, { file: "ABP.md", hash: "abc123" });
const parseRules = (text) => parse(text).rules;
const rule = (kind, ...bullets) => ["- Words.", `kind: ${kind}`, ...bullets].join("\n  - ");
const forbid = (...bullets) => rule("forbid-command", "command: `x`", ...bullets);

const KEYS = ["kind: forbid-command", "command: `git push --force`"];
const subBullets = (prefix, keys = KEYS) => keys.map((key) => `\n${prefix}${key}`).join("");
const PLAIN = `1. Be kind.\n2. Never force-push.${subBullets("   - ")}\n`;
const withKeys = (...keys) => `- Be kind.\n- Never force-push.${subBullets("  - ", keys)}`;

test.each(
  Object.entries({
    plain: PLAIN,
    CRLF: PLAIN.replaceAll("\n", "\r\n"),
    CR: PLAIN.replaceAll("\n", "\r"),
    "a byte order mark": `\ufeff---\nversion: 1\n---\n${PLAIN}`,
    "no-break spaces": PLAIN.replaceAll(" ", "\u00a0"),
    "blank lines between": PLAIN.replaceAll("\n", "\n\n"),
    "trailing spaces": PLAIN.replaceAll("\n", "  \n"),
    stars: `* Be kind.\n* Never force-push.${subBullets("  * ")}`,
    "1)": `1) Be kind.\n2) Never force-push.${subBullets("   + ")}`,
    "pasted bullets": `• Be kind.\n• Never force-push.${subBullets("  ◦ ")}`,
    "a task list": `- [x] Be kind.\n- [ ] Never force-push.${subBullets("  - [ ] ")}`,
    tabs: `1.\tBe kind.\n2.\tNever force-push.${subBullets("\t-\t")}`,
    "keys two spaces under a number": `9. Be kind.\n10. Never force-push.${subBullets("  - ")}`,
    "keys indented by one space": `1. Be kind.\n2. Never force-push.${subBullets(" - ")}`,
    "keys indented too far": `- Be kind.\n- Never force-push.${subBullets("\t\t- ")}`,
    "keys under the kind": `- Be kind.\n- Never force-push.\n  - ${KEYS[0]}\n    - ${KEYS[1]}`,
    "wrapped lines": `- Be\nkind.\n- Never\n  force-push.${subBullets("  - ")}`.replace(
      "push --",
      "push\n    --",
    ),
    "headings, and numbers that restart": `# A\n1. Be kind.\n## B\n1. Never force-push.${subBullets("   - ")}`,
    "a quote": PLAIN.replace(/^/gm, "> "),
    "a horizontal rule above and below": `---\n${PLAIN}\n---\n`,
    "a fenced list": `\`\`\`md\n- No.\n  - kind: canary\n\`\`\`\n${PLAIN}`,
    comments: `<!--\n- Old.\n  - kind: canary\n-->\n${PLAIN.replace("`\n", "` <!-- why -->\n")}`,
    "a comment between rule and keys": `- Be kind.\n- Never force-push.\n<!-- x -->${subBullets("  - ")}`,
    "any letter case": withKeys("KIND: Forbid-Command", "Command: git push --force"),
    "bold keys": withKeys("**kind:** forbid-command", "**command**: `git push --force`"),
    "keys in backticks": withKeys("`kind`: `forbid-command`", "`command: git push --force`"),
    "odd spacing and quotes": withKeys("kind :forbid_command", "command:  “git push --force”"),
    "keys in another order": withKeys(...KEYS.toReversed()),
    "a value as a sub-list": withKeys(KEYS[0], "command:\n    - `git push --force`"),
    "a fenced value": withKeys(KEYS[0], "command:\n    ```sh\n    git push --force\n    ```"),
    "a table": `| # | Rule | Kind | Command | Why |\n|-|-|-|-|-|\n| 1 | Be kind. | – | | So. |\n| 2 | Never force-push. | forbid-command | \`git push --force\` |`,
    "a table with no outer bars": `**Rule** | kind | command\n:-- | -- | --\nBe kind. | |\nNever force-push. | forbid-command | git push --force`,
    "another table": `| Name | Role |\n|-|-|\n| A | B |\n\n${PLAIN}`,
  }),
)("reads the same two rules from %s", (_, text) => {
  expect(parseRules(text).map(({ line, ...rest }) => rest)).toEqual([
    { id: "1", text: "Be kind.", kind: "keep-in-view", params: {}, mode: "enforce" },
    {
      id: "2",
      text: "Never force-push.",
      kind: "forbid-command",
      params: { command: ["git push --force"] },
      mode: "enforce",
    },
  ]);
});

test.each(ALL_KINDS)("reads the example of $id", ({ id, example }) => {
  const expected = { ...example, kind: id, mode: "enforce" };
  expect(parseRules(policyText([expected]))).toMatchObject([expected]);
});

test("reads the front matter as text, and counts its lines", () => {
  const text = "---\ntitle: [a]\nVersion: 0.10 # new\nstyle: Index\nnote: 'TODO.md'\n---\n- A.";
  expect(parse(text)).toMatchObject({
    version: "0.10",
    style: "index",
    note: "TODO.md",
    text,
    rules: [{ line: 7 }],
  });
  expect(parse("- A.")).toMatchObject({ version: null, style: "full", hash: "abc123" });
});

test("skips the front matter of other tools", () => {
  const text = '---\ntags:\n- a\nabout: |\n  version: 9\n\nversion: "1 # a"\n---\n- A.';
  expect(parse(text)).toMatchObject({ version: "1 # a", rules: [{ text: "A." }] });
});

test("reads the keys that any rule may carry", () => {
  const text = forbid(
    "id: no-x",
    "mode: Observe",
    "barrier: `setting`",
    "recipe: a/b",
    "see: [why](docs/x.md)",
  );
  expect(parseRules(text)).toMatchObject([
    { id: "no-x", mode: "observe", barrier: "setting", recipe: "a/b", see: "docs/x.md" },
  ]);
});

test.each([
  ["protect-path", ["path: a", "path: `b c`, `d` and `e`."], ["a", "b c", "d", "e"]],
  [
    "protect-path",
    ["path: **/*.{js,ts}, __tests__/, \\*.pem"],
    ["**/*.{js,ts}", "__tests__/", "*.pem"],
  ],
  ["ask-first", ["tool: mcp__mail__*"], ["mcp__mail__*"]],
  ["forbid-command", ["command: `curl | sh`, `a 'b; c'`"], ["curl | sh", "a 'b; c'"]],
  ["forbid-command", ["command: git add ."], ["git add ."]],
  ["forbid-content", ["pattern: \\.only\\(|a, b"], ["\\.only\\(|a, b"]],
  ["forbid-content", ["pattern: `` `<!-- x -->` ``"], ["`<!-- x -->`"]],
  ["check-before-done", ["run: a && b # both"], ["a && b # both"]],
])("reads the values of %s %j", (kind, bullets, values) => {
  expect(Object.values(parseRules(rule(kind, ...bullets))[0].params)).toEqual([values]);
});

test("reads escaped bars and line breaks in a cell", () => {
  const [{ params }] = parseRules(
    "|rule|kind|pattern|\n|-|-|-|\n|No.|forbid-content|`a\\|b`<br>`c`|",
  );
  expect(params).toEqual({ pattern: ["a|b", "c"] });
});

test.each([
  forbid("Note: it is slow.", "why: history", "Example: `x -y`", "Remember: Ask a person."),
  "- Words.\n  - Run: the tests come first.\n  - Instead: `y`\n  - Find: the owner of it.\n  - https://example.com",
  "- Words.\n  - Add a `kind: canary` bullet.\n  - Be kind: people read it.",
  forbid("Examples:\n    - `x -y`"),
  "- Words.\n  - Node: 20\n  - Lint: `x`",
  "- Words.\n  - type: feat or fix\n  - Mode: whatever suits the task",
])("prose sub-bullets stay prose: %j", (text) => {
  const prose = text.split(/\n? *- /).filter((each) => each && !/^(kind|command):/.test(each));
  expect(parseRules(text).map((each) => each.text)).toEqual([prose.join(" ")]);
});

test("a sub-bullet with a kind is a rule of its own", () => {
  const rules = parseRules(
    `- Git:\n  - Small commits.\n  - Never force-push.${subBullets("    - ")}`,
  );
  expect(rules.map(({ text, kind, line }) => [text, kind, line])).toEqual([
    ["Git: Small commits.", "keep-in-view", 1],
    ["Never force-push.", "forbid-command", 3],
  ]);
});

test.each([
  [rule("forbid-comand"), '2: Unknown kind "forbid-comand". Did you mean "forbid-command"?'],
  [rule(""), '2: "kind" has no value.'],
  [rule("forbid-command", "comand: `x`"), '3: Unknown key "comand". Did you mean "command"?'],
  [forbid("Mdoe: observe"), '4: Unknown key "Mdoe". Did you mean "mode"?'],
  [forbid("exclude: `y`"), '4: Unknown key "exclude". Did you mean "except"? For a remark'],
  [
    forbid("path: y"),
    '4: forbid-command has no "path": it takes command, except, containing, not-containing, matching, not-matching, only-if, in-scripts.',
  ],
  [forbid("mode: observ"), '4: Unknown mode "observ". Did you mean "observe"?'],
  [forbid("barrier: seting"), '4: Unknown barrier "seting". Did you mean "setting"?'],
  [forbid("kind: canary"), '4: A rule has one "kind".'],
  [forbid("except `y`"), '1: "except `y`" is not read as a key.'],
  [forbid("command 2: `y`"), '1: "command 2: `y`" is not read as a key.'],
  [forbid("`y`"), "4: This value has no key."],
  [`${forbid()}\n    - \`y\``, "4: This value has no key."],
  ["- A.\n  ```yaml\n  kind: canary\n  ```", "1: Keys in a code fence are not read."],
  [forbid("command: `echo 'a`"), '4: "command" has a quote that is never closed.'],
  [forbid("command: `$ npm i`"), '4: "command" must start with a program\'s name'],
  [forbid("command: `Bash(rm:*)`"), '4: "command" must start with a program\'s name'],
  [forbid("command: `a && b`"), '4: "command" holds several commands.'],
  [forbid("command: `git push <remote>`"), '4: "command" has a placeholder.'],
  [forbid("id: *"), '4: "*" cannot be an id.'],
  [`${forbid("id: 2")}\n- Next.`, '5: The rule on line 1 has the id "2" too.'],
  [rule("forbid-command"), '2: forbid-command needs "command:".'],
  [rule("ask-first"), '2: ask-first needs "command:" or "tool:" or "path:".'],
  ["- A.\n  - knid: canary", '2: Unknown key "knid". Did you mean "kind"?'],
  ["- A.\n  - Type: protect-policy", '2: Unknown key "Type". Did you mean "kind"?'],
  ["- A.\n  - forbid-command: `x`", '2: "forbid-command" is a kind, not a key.'],
  ["- A.\n  - command: `x`", '2: "command" does nothing in a rule with no kind.'],
  ["- A.\n  - protect-policy", '2: "kind" is not read here.'],
  ["- A.\n  - kind = canary", '2: "kind" is not read here.'],
  ["- A.\n  - kind canary", '2: "kind" is not read here.'],
  ["- A.\n  kind: protect-polcy", '2: "kind" is not read here.'],
  ["- A.\n  -kind: canary", '2: "kind" is not read here.'],
  ["- A. (kind: protect-policy)", '1: "kind" is not read here.'],
  ["- A. `kind: protect-policy`", '1: "kind" is not read here.'],
  ["- A.\n\nkind: canary", '3: "kind" is not read here.'],
  [`${forbid()}\n\ncommand: \`y\``, '5: "command" is not read here.'],
  [`${forbid()}\n    command: \`y\``, '4: "command" is not read here.'],
  ["- A.\n- kind: canary", '2: "kind:" belongs to no rule.'],
  [`${forbid()}\n- Command: \`y\``, '4: "Command:" belongs to no rule.'],
  ["1.\n   - kind: canary", "1: This rule has no words."],
  [forbid("command: `y` (or -f)"), '4: "command" is unclear. Put each value in backticks'],
  [forbid("command: a, b"), '4: "command" is unclear.'],
  [forbid("command: git push –force"), '4: "command" has a typographic dash'],
  [rule("protect-branch", "branch: main and dev"), '3: "branch" is unclear.'],
  [rule("protect-path", "path: [a, b]"), '3: "path" is unclear.'],
  [rule("protect-path", "path: `src\\gen`"), '3: "path" has a backslash. Write it as "src/gen".'],
  [rule("ask-first", "tool: `Bash(x)`"), '3: "tool" must be a tool\'s name'],
  [
    rule("forbid-content", "pattern: `a(`"),
    '3: "pattern" is not a regular expression (Unterminated group).',
  ],
  [rule("forbid-content", "pattern: /todo/i"), '3: "pattern" is written without slashes'],
  [rule("canary", "every: 0"), '3: "every" must be a whole number from 1, not "0".'],
  [rule("canary", "every: 2", "every: 3"), '4: "every" takes one value.'],
  ["|rule|knid|\n|-|-|\n|A.|canary|", '3: Unknown key "knid".'],
  ["|what|kind|\n|-|-|\n|A.|canary|", '1: This table names kinds but has no "rule" column.'],
  ["|rule|kind|pattern|\n|-|-|-|\n|A.|forbid-content|`a|b`|", "3: This row has more cells"],
  ["- A.\n\n|rule|kind|\n|B.|protect-policy|", "4: This row is in no table"],
  ["|rule|kind|\n|-|-|\n|A.||\n\n|B.|protect-policy|", "5: This row is in no table"],
  ["- A.\n\n```\n- B.", "3: This code fence is never closed"],
  ["- A.\n\n<!--\n- B.", "3: This comment is never closed"],
  ["<details>\n- A.\n</details>", "2: This item is inside HTML"],
  ["- A.\n<<<<<<< HEAD\n- B.", "2: This is an unresolved merge conflict."],
  ["---\nversion: 1\n- A.", "1: The front matter is never closed."],
  ["---\nversion: 1\nversion: 2\n---\n- A.", '3: "version" stands twice.'],
  ["---\nversion: 1\n- A.\n---\n- B.", '3: Front matter holds "key: value" lines.'],
  ["---\nversion: [1]\n---\n- A.", '2: "version" needs one value, on one line.'],
  ["---\nversion: 1\n  style: index\n---\n- A.", '2: "version" needs one value, on one line.'],
  ["---\nverison: 1\n---\n- A.", '2: Unknown key "verison". Did you mean "version"?'],
  ["---\nstyle: indx\n---\n- A.", '2: Unknown style "indx". Did you mean "index"?'],
  ["---\nmode: observe\n---\n- A.", '2: "mode" is not read in the front matter.'],
  ["# Only a title", " No rules found."],
  ["-\0 \0A\0", " This is not text."],
])("refuses %j", (text, message) => {
  expect(() => parse(text)).toThrow(`ABP.md:${message}`);
});

test("refuses more than 1 MB", () => {
  expect(() => parse("- A.\n".repeat(220_000))).toThrow("ABP.md: A policy is at most 1 MB.");
});

describe("bytes", () => {
  const utf16 = () => Buffer.from("\ufeff- é\r\n", "utf16le");
  test.each([[Buffer.from("\ufeff- é\r\n")], [utf16()], [utf16().swap16()]])(
    "decode by their byte order mark: %#",
    (bytes) => {
      expect(decodePolicy(bytes)).toBe("- é\r\n");
    },
  );

  test("in another encoding are refused", () => {
    expect(() => decodePolicy(Buffer.from("- é", "latin1"))).toThrow(
      "ABP.md: This is not valid UTF-8. Save it as UTF-8.",
    );
  });

  test("hash to six digits of SHA-256", () => {
    expect(policyHash(Buffer.from("abc"))).toBe("ba7816");
  });
});

test.each([
  "- Be brief.\n  - When: Fridays",
  "- Be brief.\n  - allow: `npm test`\n  - Timeout: 30s\n  - Read: `NOTES.md`",
  "- Be brief.\n  - Applies: commit message",
  "- Be brief.\n\nwhen: always\n\n| Topic | Style |\n|---|---|\n| Commit message | Short |",
  "| Rule | When |\n|---|---|\n| Be brief. | `always` |",
  "- No tags.\n  - kind: protect-policy\n  - When: the tree is shared\n  - Then: stop and ask",
  "- No tags.\n  - kind: protect-policy\n  - Blocks: any edit\n  - Allowed: reading the file",
])("a key that is an everyday word stays a remark in %j", (text) => {
  expect(parse(text).rules.map(({ params }) => params)).toEqual([{}]);
});
