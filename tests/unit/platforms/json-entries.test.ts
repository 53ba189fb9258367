import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { reconcileEntries } from "../../../src/platforms/settings/json-entries.ts";
import { deny, hook } from "../install/sandbox.ts";

const NOTHING = { entries: [], containers: [] };
const sandboxOn = { at: ["sandbox", "enabled"], how: "set", value: true };
const ALL = [hook("gate"), deny("Read(//etc/x)"), sandboxOn];
const reconcile = (text, wanted, owned = NOTHING, comments = false) =>
  reconcileEntries(text, wanted, owned, { file: "s.json", comments, launcher: ".abp/hook.sh" });
const undo = (installed, text = installed.text) => reconcile(text, [], installed, true).text;

describe("adding and removing give back the former bytes", () => {
  test.each(
    Object.entries({
      "no file": null,
      "an empty file": "",
      "only white space": " \n",
      "a byte order mark alone": "\ufeff",
      "an empty object": "{}",
      "an empty object on two lines": "{\n}\n",
      "empty containers": '{\n  "hooks": { },\n  "permissions": {\n    "deny": [\n    ]\n  }\n}\n',
      minified: '{"permissions":{"deny":["a"]},"x":1.0}',
      "tabs, CRLF and a byte order mark": '\ufeff{\r\n\t"model": "x"\r\n}',
      "an inline array": '{\n    "permissions": { "deny": [ "a", "b" ] }\n}\n\n',
      "commas first": '{ "a": 1\n, "b": 12345678901234567890\n}',
      "another value where we set one": '{\n  "sandbox": {"enabled" : false}\n}',
      "duplicate keys": '{\n  "permissions": {"deny": ["a"]},\n  "permissions": {"allow": []}\n}',
      comments: '// top\n{\n  "a": 1 // one\n  /* end */\n}\n',
      "a comment in an empty object": '{\n  "hooks": {\n    // none yet\n  }\n}\n',
      "a comment alone": "{ // nothing\n}",
    }),
  )("%s", (_, before) => {
    const installed = reconcile(before, ALL, NOTHING, true);
    const read = parse(installed.text.replace("\ufeff", ""));
    expect(read.hooks.PreToolUse).toEqual([hook("gate").value]);
    expect(read.permissions.deny.at(-1)).toBe("Read(//etc/x)");
    expect(read.sandbox.enabled).toBe(true);
    expect(reconcile(installed.text, ALL, installed, true)).toEqual(installed);
    expect(undo(installed)).toBe(before);
  });

  test("for any layout, and through any run of reinstalls", async () => {
    const space = fc.constantFrom("", " ", "\n", "\n  ", "\r\n\t", " // c\n", " /* c */ ");
    const list = (open, items, close) =>
      fc
        .tuple(space, ...items.map((item) => fc.option(fc.tuple(space, item, space), { freq: 3 })))
        .map(
          ([first, ...rest]) =>
            open +
            first +
            rest
              .filter(Boolean)
              .map((parts) => parts.join(""))
              .join(",") +
            close,
        );
    const object = (fields) =>
      list(
        "{",
        Object.entries(fields).map(([key, value]) => value.map((text) => `"${key}": ${text}`)),
        "}",
      );
    const document = object({
      hooks: object({
        Stop: fc.constant("[]"),
        PreToolUse: list("[", [fc.constant('{"hooks":[]}')], "]"),
      }),
      permissions: object({
        deny: list(
          "[",
          ['"a"', '"b"'].map((each) => fc.constant(each)),
          "]",
        ),
      }),
      sandbox: object({ enabled: fc.constantFrom("true", "false") }),
    });
    const plans = fc.array(fc.shuffledSubarray([...ALL, deny("a"), deny("c"), hook("stop")]), {
      maxLength: 3,
    });
    await fc.assert(
      fc.property(document, plans, (before, wanted) => {
        let state = { ...NOTHING, text: before };
        for (const entries of wanted) state = reconcile(state.text, entries, state, true);
        expect(undo(state)).toBe(before);
      }),
      { seed: 1, numRuns: 400 },
    );
  });
});

test("new entries take the file's indent and line ends", () => {
  expect(reconcile('{\r\n\t"a": 1\r\n}', [deny("x")]).text).toBe(
    '{\r\n\t"a": 1,\r\n\t"permissions": {\r\n\t\t"deny": ["x"]\r\n\t}\r\n}',
  );
});

test("of duplicate keys, the one that the CLI reads gets the entry", () => {
  const { text } = reconcile('{"permissions":{"deny":[]},"permissions":{}}', [deny("x")]);
  expect(JSON.parse(text)).toEqual({ permissions: { deny: ["x"] } });
});

test("an entry that the user already had is neither doubled nor removed", () => {
  const before = '{"permissions":{"deny":["x"]}}';
  const installed = reconcile(before, [deny("x")]);
  expect(installed.text).toBe(before);
  expect(undo(reconcile(before, [deny("x")], installed))).toBe(before);
});

test("a value that the user changed after we set it stays theirs", () => {
  const installed = reconcile("{}", [sandboxOn]);
  expect(undo(installed, '{"sandbox":{"enabled":false}}')).toBe('{"sandbox":{"enabled":false}}');
});

test("a hook that the user put into our group survives reinstall and uninstall", () => {
  const installed = reconcile(null, [hook("gate")]);
  const theirs = { type: "command", command: "./lint" };
  const settings = JSON.parse(installed.text);
  settings.hooks.PreToolUse[0].hooks.push(theirs);
  const text = JSON.stringify(settings);

  expect(reconcile(text, [hook("gate")], installed).text).toBe(text);
  expect(JSON.parse(undo(installed, text)).hooks.PreToolUse).toEqual([
    { matcher: "Bash", hooks: [theirs] },
  ]);
});

test("an edited or doubled hook of ours is replaced, not run twice", () => {
  const groups = [hook("gate", { timeout: 1 }), hook("gate"), hook("gate")].map(
    ({ value }) => value,
  );
  const { text } = reconcile(JSON.stringify({ hooks: { PreToolUse: groups } }), [hook("gate")]);
  expect(JSON.parse(text).hooks.PreToolUse).toEqual([hook("gate").value]);
});

test("our entries are found after a CLI has reordered their keys", () => {
  const installed = reconcile("{}", [hook("gate")]);
  const { matcher, hooks } = hook("gate").value;
  const text = JSON.stringify({ hooks: { PreToolUse: [{ hooks, matcher }] }, model: "x" });
  expect(undo(installed, text)).toBe('{"model":"x"}');
});

test.each([
  [
    '{\n  // why\n  "a": 1\n}',
    "s.json:2: This is not valid JSON (a comment). The CLI cannot read it either. Mend it first.",
  ],
  [
    '{\n  "a": 1,\n}',
    "s.json:3: This is not valid JSON (a key is missing, or a comma is left over).",
  ],
  ['{\n  "a": 1\n  "b": 2\n}', "s.json:3: This is not valid JSON (a comma is missing)."],
  ["{\n<<<<<<< HEAD\n}", "s.json:2: This is not valid JSON (unexpected text)."],
  ["[]", "s.json:1: This is not valid JSON (no object)."],
  ['{\n  "hooks": []\n}', 's.json:2: "hooks" must be an object. Mend it first.'],
  ['{\n"permissions": {\n"deny": "x"}}', 's.json:3: "permissions.deny" must be an array.'],
])("refuses %j", (text, message) => {
  expect(() => reconcile(text, ALL)).toThrow(message);
});
