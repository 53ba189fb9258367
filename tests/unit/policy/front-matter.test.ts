import { expect, test } from "vitest";
import { splitFrontMatter } from "../../../src/policy/front-matter.ts";

const split = (matter) => splitFrontMatter(`---\n${matter}\n---\n- A.`, "ABP.md");

test.each([
  ["version: 0.10", { version: "0.10" }],
  ["version: null\nnote: ~", { version: "null", note: "~" }],
  ["version:0.1", { version: "0.1" }],
  ["version : 0.1\n\n# style: index", { version: "0.1" }],
  ["version:\t0.1\t# new\nstyle:\tindex", { version: "0.1", style: "index" }],
  ["\tversion: 0.1\n\tstyle: index", { version: "0.1", style: "index" }],
  ["  version: 0.1\n  style: index", { version: "0.1", style: "index" }],
  ["version:\n\t0.1", { version: "0.1" }],
  ['version:\u00a0"0.1"\u00a0# new', { version: "0.1" }],
  ["VERSION: 2\nStyle: INDEX\n'Note': a.md", { version: "2", style: "index", note: "a.md" }],
  ["version: 2: Bob's draft", { version: "2: Bob's draft" }],
  ["note: @team/notes.md#today", { note: "@team/notes.md#today" }],
  ["note: `TODO.md`", { note: "`TODO.md`" }],
  ["note: docs\\notes.md", { note: "docs\\notes.md" }],
  ["note: 'docs\\notes.md'", { note: "docs\\notes.md" }],
  ['note: "Read this\n  first."', { note: "Read this\n  first." }],
])("reads %j", (matter, expected) => {
  const { body, ...read } = split(matter);
  expect(read).toEqual({ version: null, style: "full", ...expected });
  expect(body).toBe(`${"\n".repeat(matter.split("\n").length + 2)}- A.`);
});

test.each([
  "title: Rules: the short list",
  "title: [WIP] Rules",
  "title: 'Tis the list",
  'title: "Rules" for agents',
  "title: **Rules**",
  "title: {{ name }} rules",
  "title: A\ntitle: B\nTitle: C",
  "title: A\nlast updated: 2026-01-02 10:30",
  "tags:\n\t- a\n\t- b",
  "tags:\n  - a\n - b",
  "tags:\n-a",
  "tags: [\n  a,\n]",
  "tags: [a",
  "about: Two\n  lines: of text",
  "about: |\n    style: index\n  note: a.md",
])("ignores %j, and reads the key below it", (matter) => {
  const { body, ...read } = split(`${matter}\nversion: 0.10`);
  expect(read).toEqual({ version: "0.10", style: "full" });
});

test.each([
  ["version: 1\nVERSION: 2", '3: "version" stands twice.'],
  ["title: A\n\nversion:", '4: "version" needs one value'],
  ['version: "1\nstyle: index', '2: "version" needs one value'],
  ['style: index\nversion: "1" beta', '3: "version" needs one value'],
  ["version: 1\n  beta", '2: "version" needs one value'],
  ["note: |\n  a.md", '2: "note" needs one value'],
  ['note: "docs\\notes.md"', '2: "note" needs one value'],
  ["title: A\nSome prose\nversion: 1", '3: Front matter holds "key: value" lines.'],
])("refuses %j", (matter, message) => {
  expect(() => split(matter)).toThrow(`ABP.md:${message}`);
});
