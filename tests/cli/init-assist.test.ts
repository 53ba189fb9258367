import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";

const INSTRUCTIONS =
  "# Shop\n\n- Tags are for the **release\n  bot** alone.\n- Always be brief.\n- Keep the build green.\n";
const TAGS = {
  quote: "Tags are for the release bot alone.",
  text: "Do not make tags.",
  kind: "forbid-command",
  keys: { command: ["git tag"], blocks: ["git tag v1"], allows: ["git status"] },
};
const GREEN = {
  quote: "Keep the build green",
  text: "Build before a commit.",
  kind: "check-before",
  keys: { command: "git commit", run: "make all", blocks: "git commit -m x", allows: "ls" },
};
const FROM = ["init", "--from", "CLAUDE.md"];
const answer = (...rules) => `Here you are:\n\`\`\`json\n${JSON.stringify({ rules })}\n\`\`\`\n`;
const project = (text = "") => scratch({ "CLAUDE.md": INSTRUCTIONS, "answer.txt": text });
const hasPolicy = (box) => existsSync(join(box.project, "ABP.md"));

test("--print-prompt prints the kinds and the file, and writes nothing", () => {
  const box = project();
  const { stdout } = box.abp([...FROM, "--print-prompt"]);
  expect(stdout).toContain("never-commit: ");
  expect(stdout).toContain(INSTRUCTIONS);
  expect(hasPolicy(box)).toBe(false);
});

test("--answer takes the model's rules, and keeps the other hard rules as prose", () => {
  const box = project(answer(TAGS));
  const { rules } = JSON.parse(box.abp([...FROM, "--answer", "answer.txt", "--json"]).stdout);
  expect(rules.map(({ kind }) => kind)).toEqual(["forbid-command", "keep-in-view"]);
  expect(box.abp(["test"]).status).toBe(0);
});

test.each([
  ["no JSON", "I cannot.", "It is not a JSON object"],
  [
    "an invented quote",
    answer({ ...TAGS, quote: "Tags are fine." }),
    "Rule 1: Its quote is not in the file",
  ],
  ["an unknown key", answer({ ...TAGS, keys: { run: ["x"] } }), 'forbid-command has no key "run"'],
  ["a second line", answer({ ...TAGS, text: "A.\n- B." }), "must be one line"],
  ["no example", answer({ ...TAGS, keys: { command: ["git tag"] } }), "It needs an example"],
  [
    "a wrong example",
    answer({ ...TAGS, keys: { ...TAGS.keys, blocks: ["ls"] } }),
    "It lets `ls` run",
  ],
  [
    "a dead value",
    answer({ ...TAGS, keys: { ...TAGS.keys, command: ["Bash(git tag)"] } }),
    'Rule 1: "command"',
  ],
])("an answer with %s is refused, with what to tell the model", (_, text, message) => {
  const box = project(text);
  const { status, stderr } = box.abp([...FROM, "--answer", "answer.txt"]);
  expect([status, hasPolicy(box)]).toEqual([2, false]);
  expect(stderr).toContain(message);
});

test("a check that the model made up is shown, and kept only with consent", () => {
  const box = project(answer(GREEN));
  const { status, stderr } = box.abp([...FROM, "--answer", "answer.txt"]);
  expect([status, hasPolicy(box)]).toEqual([2, false]);
  expect(stderr).toContain("not in CLAUDE.md: make all");
  expect(box.abp([...FROM, "--answer", "answer.txt", "--yes"]).status).toBe(0);
  expect(box.read("ABP.md")).toContain("run: `make all`");
});

/** A stand-in CLI that gives these answers in turn, and the last one from then on. */
function withStandIn(...answers) {
  const box = project();
  const source = `#!${process.execPath}
const fs = require("node:fs");
const log = ${JSON.stringify(join(box.folder, "asked"))};
fs.appendFileSync(log, JSON.stringify(fs.readFileSync(0, "utf8")) + "\\n");
const answers = ${JSON.stringify(answers)};
const count = fs.readFileSync(log, "utf8").trim().split("\\n").length;
console.log(JSON.stringify({ is_error: false, result: answers[count - 1] ?? answers.at(-1) }));`;
  box.write(join(box.bin, "claude"), source, 0o755);
  return { box, asked: () => box.read("../asked").trim().split("\n").map(JSON.parse) };
}

test("--assist says what it sends, and sends a fault back", () => {
  const { box, asked } = withStandIn(answer({ ...TAGS, quote: "Made up words" }), answer(TAGS));
  const { status, stderr } = box.abp([...FROM, "--assist"]);
  expect(status).toBe(0);
  expect(stderr).toContain("Claude Code will be sent CLAUDE.md");
  expect(asked().map((prompt) => prompt.includes("Its quote is not in the file"))).toEqual([
    false,
    true,
  ]);
  expect(box.read("ABP.md")).toContain("command: `git tag`");
});

test("--assist stops after two retries, and keeps the rules that passed", () => {
  const { box, asked } = withStandIn(answer(TAGS, { ...GREEN, quote: "Made up words" }));
  expect(box.abp([...FROM, "--assist"]).stderr).toContain("Left out of the model's answer");
  expect(asked()).toHaveLength(3);
  expect(box.read("ABP.md").match(/kind: .*/g)).toEqual(["kind: forbid-command"]);
});

test("--assist with no CLI names the other way", () => {
  const { status, stderr } = project().abp([...FROM, "--assist"]);
  expect(status).toBe(2);
  expect(stderr).toContain("`claude` is not on PATH. `--print-prompt`");
});
